package live

import (
	"errors"
)

// news is something to tell the user.
type news struct {
	text    string
	isError bool
	// lost means that something which the user asked to keep was not kept, so the program must not exit with success.
	lost error
}

func (s *instrument) tell(n news) {
	if n.lost != nil {
		s.keeper.lost, n.text, n.isError = errors.New("something was not saved; see above"), n.lost.Error(), true
	}
	s.Say(n.text)
	s.hud.say(n.text, n.isError)
}

// hear passes on the news from the background.
func (s *instrument) hear() {
	for len(s.news) > 0 {
		s.tell(<-s.news)
	}
}

// inBackground does slow writing without holding up the show.
func (s *instrument) inBackground(work func() error, success string) {
	s.background.Go(func() { s.news <- news{text: success, lost: work()} })
}
