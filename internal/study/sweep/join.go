package sweep

import (
	"cmp"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/throng/throng/internal/files/output"
	"github.com/throng/throng/internal/files/part"
	"github.com/throng/throng/internal/msg"
)

// Join makes of the parts that part.Gather returned what one whole sweep would have left: the table, its receipt and any tiles.
func Join(parts []*part.Receipt, path string, force bool) error {
	if err := cmp.Or(output.Check(path, force), part.Check(path, force)); err != nil {
		return err
	}
	for _, p := range parts {
		own := newLines(io.Discard)
		if err := eachLine(p.Path, func(_ int, cells []string, _ bool) error { return own.add(cells) }); err != nil {
			return err
		} else if own.sum() != p.Sum {
			return p.Altered(p.Path)
		}
	}
	var whole *lines
	err := output.Save(path, force, func(w io.Writer) (err error) {
		whole = newLines(w)
		for i := 0; i < len(parts) && err == nil; i++ {
			err = eachLine(parts[i].Path, func(line int, cells []string, _ bool) error {
				if line == 0 && i > 0 {
					return nil
				}
				return whole.add(cells)
			})
		}
		return err
	})
	if err != nil || output.IsStream(path) {
		return err
	}
	receipt := part.Receipt{Job: parts[0].Job, Part: part.Whole, Total: parts[0].Total, Command: parts[0].Command, Sum: whole.sum(), Path: path}
	for _, p := range parts {
		err = cmp.Or(err, copyTiles(p, path))
	}
	return cmp.Or(receipt.Write(), err)
}

func copyTiles(from *part.Receipt, table string) error {
	tiles, _ := os.ReadDir(from.Path + TilesSuffix) // the part may have drawn no sheet
	for _, tile := range tiles {
		if !strings.HasPrefix(tile.Name(), from.ID()) {
			continue
		}
		path := filepath.Join(from.Path+TilesSuffix, tile.Name())
		picture, err := os.ReadFile(path)
		if err != nil {
			return msg.Inputf("cannot read %s: %w", path, msg.Cause(err))
		}
		if err := saveInFolder(filepath.Join(table+TilesSuffix, tile.Name()), output.Bytes(picture)); err != nil {
			return err
		}
	}
	return nil
}
