// Command serve serves a folder on loopback, and opens it in the browser. make run uses it where there is no OpenGL.
//
//	serve FOLDER [SCENE]
package main

import (
	"log"
	"net"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"runtime"
	"time"
)

// usualPort is tried first, since a browser keeps slots for an address with its port.
const usualPort = "127.0.0.1:8417"

func main() {
	log.SetFlags(0)
	if len(os.Args) < 2 || len(os.Args) > 3 {
		log.Fatal("the page takes at most the name of a preset, as in make run ARGS=leaf; drop a file on it to open that")
	}
	listener, err := net.Listen("tcp", usualPort)
	if err != nil {
		listener, err = net.Listen("tcp", "127.0.0.1:0")
	}
	if err != nil {
		log.Fatal(err)
	}
	address := "http://" + listener.Addr().String() + "/"
	if len(os.Args) == 3 {
		address += "?scene=" + url.QueryEscape(os.Args[2])
	}
	log.Printf("throng is at %s, until Ctrl-C", address)
	go open(address)
	server := http.Server{Handler: http.FileServer(http.Dir(os.Args[1])), ReadHeaderTimeout: time.Minute}
	log.Fatal(server.Serve(listener))
}

func open(address string) {
	opener := "xdg-open"
	if runtime.GOOS == "darwin" {
		opener = "open"
	}
	if err := exec.Command(opener, address).Run(); err != nil {
		log.Printf("cannot start a browser (%v); open that address in one", err)
	}
}
