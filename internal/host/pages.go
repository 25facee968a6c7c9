package host

// ScatteredWords returns zeros that will be read or written all over.
func ScatteredWords(n int) []uint32 {
	words := make([]uint32, n)
	AskLargePages(words)
	return words
}
