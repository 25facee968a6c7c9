package audio

import (
	"errors"
	"unsafe"

	"golang.org/x/sys/windows"
)

// From mmdeviceapi.h and propsys.h.
const (
	enumeratorList    method = 3
	enumeratorDefault method = 4
	enumeratorDevice  method = 5
	collectionCount   method = 3
	collectionItem    method = 4
	deviceActivate    method = 3
	deviceProperties  method = 4
	deviceID          method = 5
	propertiesValue   method = 5

	flowRender, flowCapture = 0, 1
	anyContext              = 0x17
)

var (
	enumeratorClass     = guid("BCDE0395-E52F-467C-8E3D-C4579291692E")
	enumeratorInterface = guid("A95664D2-9614-4F35-A746-DE8DB63617E6")
	friendlyName        = struct {
		set windows.GUID
		key uint32
	}{*guid("A45C254E-DF1C-4EFD-8020-67D146A850E0"), 14}
)

// devices is an IMMDeviceEnumerator.
type devices struct{ *object }

func withDevices(job func(devices) error) error {
	return withCOM(func() error {
		var d devices
		result, _, _ := coCreateInstance.Call(uintptr(unsafe.Pointer(enumeratorClass)), 0, anyContext, uintptr(unsafe.Pointer(enumeratorInterface)), uintptr(unsafe.Pointer(&d.object)))
		if err := failure(result); err != nil {
			return err
		}
		defer d.release()
		return job(d)
	})
}

func inputs() (all []input, err error) {
	err = withDevices(func(d devices) (err error) {
		all, err = d.inputs()
		return err
	})
	return all, err
}

// inputs includes the outputs, which can be captured by loopback.
func (d devices) inputs() (all []input, err error) {
	for _, flow := range []uintptr{flowCapture, flowRender} {
		const active = 1
		var list *object
		if err := d.call(enumeratorList, flow, active, uintptr(unsafe.Pointer(&list))); err != nil {
			return nil, err
		}
		var count uint32
		_ = list.call(collectionCount, uintptr(unsafe.Pointer(&count)))
		for i := range uintptr(count) {
			var device *object
			if list.call(collectionItem, i, uintptr(unsafe.Pointer(&device))) == nil {
				all = append(all, describe(device, flow))
				device.release()
			}
		}
		list.release()
	}
	return all, nil
}

// describe leaves out what a device that is just going no longer tells.
func describe(device *object, flow uintptr) input {
	in := input{monitor: flow == flowRender}
	var id *uint16
	if device.call(deviceID, uintptr(unsafe.Pointer(&id))) == nil {
		in.id = windows.UTF16PtrToString(id)
		windows.CoTaskMemFree(unsafe.Pointer(id))
	}
	var properties *object
	if device.call(deviceProperties, 0, uintptr(unsafe.Pointer(&properties))) != nil {
		return in
	}
	defer properties.release()
	const wideText = 31
	var value struct { // a PROPVARIANT
		kind uint16
		_    [3]uint16
		text *uint16
		_    uintptr
	}
	if properties.call(propertiesValue, uintptr(unsafe.Pointer(&friendlyName)), uintptr(unsafe.Pointer(&value))) == nil && value.kind == wideText {
		in.name = windows.UTF16PtrToString(value.text)
		_, _, _ = propVariantClear.Call(uintptr(unsafe.Pointer(&value)))
	}
	if in.monitor {
		in.name = "Monitor of " + in.name
	}
	return in
}

// find returns the input that a name means. For System that is the default output.
func (d devices) find(name string) (input, error) {
	if !isDefault(name) {
		all, err := d.inputs()
		if err != nil {
			return input{}, err
		}
		return named(all, name)
	}
	flow, missing := uintptr(flowCapture), errNoInput
	if name != "" {
		flow, missing = flowRender, errNoOutput
	}
	const console = 0
	var device *object
	if err := d.call(enumeratorDefault, flow, console, uintptr(unsafe.Pointer(&device))); errors.Is(err, notFound) {
		return input{}, missing
	} else if err != nil {
		return input{}, err
	}
	defer device.release()
	return describe(device, flow), nil
}
