// Package page is throng in a browser: what its address asks for, what is dropped on it, and what its buttons do.
// The show itself is package live's. The files that need no browser build on any system.
package page

import (
	"cmp"
	"io/fs"
	"maps"
	"net/url"
	"path"
	"strconv"
	"strings"

	"github.com/throng/throng/internal/files"
	"github.com/throng/throng/internal/files/toml"
	"github.com/throng/throng/internal/msg"
	"github.com/throng/throng/internal/runner"
)

// Address is what follows the page's name. Anyone may have written it.
type Address struct {
	// Changes are those of the flags that have the same names.
	Changes runner.Changes
	// Steps is how many to do before a pause, or negative.
	Steps int64

	values url.Values
}

// ParseAddress reads a query and a fragment. A fragment that names a scene stands for the whole, and any other adds to the query.
// Names that it does not know are passed over, since sites add their own to the links that they carry.
func ParseAddress(query, fragment string) (a Address, err error) {
	own, fault := url.ParseQuery(fragment)
	if a.values, a.Steps = own, -1; !own.Has("scene") && !own.Has("run") {
		a.values, err = url.ParseQuery(query)
		maps.Copy(a.values, own)
	}
	if err = cmp.Or(fault, err); err != nil {
		return a, msg.Inputf("the address cannot be read (%w); copy the whole of it again", err)
	}
	if a.values.Has("steps") {
		a.Steps, err = a.count("steps", 0)
	}
	if a.values.Has("agents") && err == nil {
		a.Changes.Agents, err = a.count("agents", 1)
	}
	if text := a.values.Get("scale"); a.values.Has("scale") && err == nil {
		if a.Changes.Scale, _ = strconv.ParseFloat(text, 64); !(a.Changes.Scale > 0) {
			err = msg.Inputf("scale, in the address, must be a number above 0, such as 0.5, not %q", msg.Clip(text))
		}
	}
	return a, cmp.Or(err, a.readSettings())
}

func (a *Address) count(name string, least int64) (int64, error) {
	n, err := toml.ParseCount(a.values.Get(name))
	if err != nil || n < least {
		return 0, msg.Inputf("%s, in the address, must be a whole number from %d, such as 600 or 250k, not %q", name, least, msg.Clip(a.values.Get(name)))
	}
	return n, nil
}

func (a *Address) readSettings() error {
	add := func(asked, key, value string) {
		a.Changes.Settings = append(a.Changes.Settings, runner.Setting{Flag: msg.Clip(asked), Key: key, Value: value})
	}
	if size := a.values.Get("size"); size != "" {
		add("size="+size, "world.size", toml.Quote(size))
	}
	for _, text := range a.values["set"] {
		setting, err := runner.ParseSetting(text)
		if err != nil {
			return err
		}
		add("set="+text, setting.Key, setting.Value)
	}
	if seed := a.values.Get("seed"); seed != "" {
		add("seed="+seed, "seed", seed)
	}
	return nil
}

// Open reads the scene that the address holds or names. It is the page's disk that keeps a scene's own paths within the site.
func (a Address) Open() (*files.Source, error) {
	if a.values.Has("run") {
		script, err := unpack(a.values.Get("run"), cmp.Or(msg.Clip(a.values.Get("name")), "the link"))
		return &files.Source{Script: script}, err
	}
	name := cmp.Or(a.values.Get("scene"), "default")
	if !fs.ValidPath(path.Clean(name)) || strings.ContainsAny(name, `:\`) {
		return nil, msg.Inputf("%s is outside this site; name a preset, or a file in the page's own folder or below it", msg.Clip(name))
	}
	return files.Open(name)
}

// Halved returns the fragment that asks for the same at half the scale.
func (a Address) Halved() string {
	values := url.Values{"scene": {"default"}}
	maps.Copy(values, a.values)
	values.Set("scale", toml.FormatNumber(cmp.Or(a.Changes.Scale, 1)/2))
	return values.Encode()
}
