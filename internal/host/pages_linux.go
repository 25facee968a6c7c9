package host

import (
	"os"
	"unsafe"

	"golang.org/x/sys/unix"
)

// AskLargePages is for words that will be reached in no order. The processor finds their pages sooner if those are few.
func AskLargePages(words []uint32) {
	if len(words) < 1<<20 {
		return
	}
	bytes := unsafe.Slice((*byte)(unsafe.Pointer(&words[0])), 4*len(words))
	pages := bytes[-uintptr(unsafe.Pointer(&words[0]))%uintptr(os.Getpagesize()):]
	// Both are only advice: the first for pages that are untouched as yet, and the second for the rest.
	_ = unix.Madvise(pages, unix.MADV_HUGEPAGE)
	_ = unix.Madvise(pages, unix.MADV_COLLAPSE)
}
