package live

import (
	"errors"
	"sync"
	"time"
)

const fadeTime = time.Second

// notice is a message on the screen.
type notice struct {
	text    string
	isError bool
}

// notices tells the user what has happened: on the screen and, if it matters later, on the terminal too.
type notices struct {
	say     func(message string)
	current notice
	until   time.Time // when the current one has faded
	// lost means that something which the user asked to keep was not kept, so the program must not exit with success.
	lost bool

	background sync.WaitGroup
	outcomes   chan outcome
}

// outcome is how the writing of a file has ended.
type outcome struct {
	success string
	err     error
}

func newNotices(say func(string)) *notices {
	return &notices{say: say, outcomes: make(chan outcome, 256)}
}

func (n *notices) put(text string, isError bool, lasting time.Duration) {
	n.current, n.until = notice{text, isError}, time.Now().Add(lasting)
}

func (n *notices) hint(panelIsOpen bool) {
	if panelIsOpen {
		n.put("? shows the keys   ·   Esc twice quits", false, 6*time.Second)
	} else {
		n.put("Tab opens the panel   ·   ? shows the keys   ·   Esc quits", false, 6*time.Second)
	}
}

// show puts a few words on the screen alone.
func (n *notices) show(text string) { n.put(text, false, 3*time.Second) }

func (n *notices) tell(text string) {
	n.say(text)
	n.show(text)
}

// advise is tell, for what the user did not ask for, and so needs longer to notice.
func (n *notices) advise(text string) {
	n.say(text)
	n.put(text, false, 10*time.Second)
}

func (n *notices) warn(text string) {
	n.say(text)
	n.put(text, true, 12*time.Second)
}

// hold keeps the current notice on the screen until another replaces it.
func (n *notices) hold() { n.until = time.Now().AddDate(1, 0, 0) }

func (n *notices) clear() { n.current = notice{} }

// report tells how the writing of a file has ended.
func (n *notices) report(success string, err error) {
	if err != nil {
		n.lost = true
		n.warn(err.Error())
	} else if success != "" {
		n.tell(success)
	}
}

// inBackground does slow writing without holding up the show.
func (n *notices) inBackground(write func() (success string, err error)) {
	n.background.Go(func() {
		success, err := write()
		n.outcomes <- outcome{success, err}
	})
}

// receive reports the background's outcomes, and drops a notice that has faded.
func (n *notices) receive() {
	for range len(n.outcomes) {
		o := <-n.outcomes
		n.report(o.success, o.err)
	}
	if n.opacity() <= 0 {
		n.clear()
	}
}

func (n *notices) opacity() float64 { return min(1, time.Until(n.until).Seconds()/fadeTime.Seconds()) }

func (n *notices) fading() bool { return n.current.text != "" && n.opacity() < 1 }

// finish waits for the background, and returns an error if anything was lost.
func (n *notices) finish() error {
	n.background.Wait()
	if n.receive(); n.lost {
		return errors.New("something was not saved; see above")
	}
	return nil
}
