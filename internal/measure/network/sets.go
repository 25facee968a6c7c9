package network

// Sets divides some things, numbered from 0, into those that are joined.
type Sets []int32

// NewSets has each of n things in a set of its own.
func NewSets(n int) Sets {
	s := make(Sets, n)
	for i := range s {
		s[i] = int32(i)
	}
	return s
}

// First returns the lowest number in a thing's set.
func (s Sets) First(i int) int {
	for int(s[i]) != i {
		s[i] = s[s[i]]
		i = int(s[i])
	}
	return i
}

// Join makes one set of two things' sets, and reports whether they were apart.
func (s Sets) Join(a, b int) bool {
	a, b = s.First(a), s.First(b)
	s[max(a, b)] = int32(min(a, b))
	return a != b
}
