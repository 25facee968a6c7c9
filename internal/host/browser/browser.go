//go:build js

// Package browser is the way from Go to the page's TypeScript, in web/src, which holds only what a browser's APIs ask for.
package browser

import (
	"encoding/json"
	"errors"
	"syscall/js"
)

// Host returns a part of the object that web/src/main.ts gives the program.
func Host(part string) js.Value { return js.Global().Get("throng").Get(part) }

// Await waits for a promise. The page runs only while every goroutine is waiting.
func Await(promise js.Value) (result js.Value, err error) {
	settled := make(chan struct{})
	settle := func(with func(js.Value)) js.Func {
		return js.FuncOf(func(_ js.Value, args []js.Value) any {
			with(args[0])
			close(settled)
			return nil
		})
	}
	kept := settle(func(value js.Value) { result = value })
	broken := settle(func(reason js.Value) { err = errors.New(reason.Get("message").String()) })
	defer kept.Release()
	defer broken.Release()
	promise.Call("then", kept, broken)
	<-settled
	return result, err
}

// Wait is Await for a promise that cannot fail.
func Wait(promise js.Value) js.Value {
	result, _ := Await(promise)
	return result
}

var byteArray = js.Global().Get("Uint8Array")

// Array returns a Uint8Array with a copy of some bytes.
func Array(data []byte) js.Value {
	array := byteArray.New(len(data))
	js.CopyBytesToJS(array, data)
	return array
}

// Bytes is the inverse of Array.
func Bytes(array js.Value) []byte {
	data := make([]byte, array.Length())
	js.CopyBytesToGo(data, array)
	return data
}

// Encode makes plain data of a value, by way of JSON.
func Encode[T any](value T) js.Value {
	text, _ := json.Marshal(value) // plain data always encodes
	return js.Global().Get("JSON").Call("parse", string(text))
}

// Decode is the inverse of Encode.
func Decode[T any](data js.Value) (value T) {
	_ = json.Unmarshal([]byte(js.Global().Get("JSON").Call("stringify", data).String()), &value) // the two sides are built together
	return value
}
