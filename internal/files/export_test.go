package files

// The tests stand outside the package, because the test kit imports it.
var (
	DecodeCheckpoint, CheckpointMagic = decodeCheckpoint, checkpointMagic
	ReadPNG, PNGMagic                 = readPNG, pngMagic
	EncodeQuickly                     = encodeQuickly
)
