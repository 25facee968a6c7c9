package output

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// Extension returns a path's extension in lower case.
func Extension(path string) string { return strings.ToLower(filepath.Ext(path)) }

// Unused returns a name that no file has: the path itself, or the path with a number before its extension.
func Unused(path string) string {
	for n := 1; ; n++ {
		if name := variant(path, "", n); !exists(name) {
			return name
		}
	}
}

// Partial is the nth name for a file that is on its way to a path: a.partial.mp4, a.partial-2.mp4 and so on.
func Partial(path string, n int) string { return variant(path, ".partial", n) }

// variant puts a word before a path's extension, and n too unless it is 1.
func variant(path, word string, n int) string {
	if n > 1 {
		word += fmt.Sprint("-", n)
	}
	extension := filepath.Ext(path)
	return MakeRoom(strings.TrimSuffix(path, extension), len(word)) + word + extension
}

// MakeRoom takes some bytes off the end of a long name, since one that is any longer may be more than the disk allows.
func MakeRoom(path string, bytes int) string {
	const short = 100 // bytes, which every disk has room for
	dir, name := filepath.Split(path)
	if len(name) > short {
		name = strings.ToValidUTF8(name[:len(name)-bytes], "")
	}
	return dir + name
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// Followed returns the file that a path's links lead to, even if it does not exist yet.
func Followed(path string) string {
	for range 40 { // systems take any more for a loop
		next, err := os.Readlink(path)
		if err != nil {
			break
		}
		if dir, _ := filepath.Split(path); !filepath.IsAbs(next) {
			next = dir + next // Join would cancel a .. against a folder that is a link
		}
		path = next
	}
	return path
}
