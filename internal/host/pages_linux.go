package host

import (
	"os"
	"unsafe"

	"golang.org/x/sys/unix"
)

// AskLargePages is for words that are untouched as yet, and will be reached in no order. The processor finds their pages sooner if those are few.
func AskLargePages(words []uint32) {
	bytes := unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(words))), 4*len(words))
	if len(bytes) >= 4<<20 {
		_ = unix.Madvise(bytes[-uintptr(unsafe.Pointer(&bytes[0]))%uintptr(os.Getpagesize()):], unix.MADV_HUGEPAGE) // it is only advice
	}
}
