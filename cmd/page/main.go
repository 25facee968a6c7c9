//go:build js

// Command page is throng as WebAssembly. make web puts it in a site.
package main

import "github.com/throng/throng/internal/page"

func main() { page.Run() }
