// Package design has only tests. They hold the source to what docs/architecture.md says of it.
package design
