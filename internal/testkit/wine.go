//go:build wine

package testkit

import _ "unsafe" // for linkname

// Wine 8 lacks the call with which Go empties a test's folder, and Go does not fall back on the older one unless it is told to.
// This needs -ldflags=-checklinkname=0.
//
//go:linkname deleteInTheOlderWay internal/syscall/windows.TestDeleteatFallback
var deleteInTheOlderWay bool

func init() { deleteInTheOlderWay = true }
