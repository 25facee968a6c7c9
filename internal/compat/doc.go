// Package compat has the tests that every later release must pass: the presets' hashes, and a stored
// file of each format. They need no OpenGL, so they also run on other architectures.
package compat
