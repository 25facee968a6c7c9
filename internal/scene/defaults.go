package scene

import "github.com/throng/throng/internal/files/toml"

// Default returns the value that a key would have if the scene's file left it out.
func (s *Scene) Default(key string) (toml.Value, error) {
	s = s.Clone()
	params, err := s.Find(key)
	if err != nil {
		return toml.Value{}, err
	}
	params[0].value.reset()
	_ = s.Settle() // some defaults follow from other keys; one that does not suit them is refused when it is set
	return params[0].Value(), nil
}
