//go:build web

package webtest

import (
	"bytes"
	"image"
	"image/png"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/throng/throng/internal/testkit"
)

// Point is a place in the window, in CSS pixels.
type Point struct{ X, Y float64 }

// Middle waits until the element that a selector finds is on show, with nothing over it. It scrolls there, and returns its middle.
func (tab *Tab) Middle(selector string) Point {
	tab.t.Helper()
	for range Tries {
		if found := Eval[[]Point](tab, `[...document.querySelectorAll(`+Literal(selector)+`)].filter(element => element.checkVisibility()).slice(0, 1).flatMap(element => {
			element.scrollIntoView({ block: "nearest" });
			const box = element.getBoundingClientRect(), [X, Y] = [box.x + box.width / 2, box.y + box.height / 2];
			return element.contains(document.elementFromPoint(X, Y)) ? { X, Y } : [];
		})`); len(found) > 0 {
			return found[0]
		}
	}
	tab.t.Fatalf("%s is missing, covered or off the screen", selector)
	return Point{}
}

// Click clicks on the elements that some selectors find, in turn.
func (tab *Tab) Click(selectors ...string) {
	tab.t.Helper()
	for _, selector := range selectors {
		tab.Drag(tab.Middle(selector))
	}
}

// Hover moves the mouse.
func (tab *Tab) Hover(to Point) {
	tab.t.Helper()
	run(tab, chromedp.MouseEvent("mouseMoved", to.X, to.Y))
}

// Drag presses the mouse at the first point, and lets go at the last.
func (tab *Tab) Drag(path ...Point) {
	tab.t.Helper()
	first, last := path[0], path[len(path)-1]
	tab.Hover(first)
	run(tab, chromedp.MouseEvent("mousePressed", first.X, first.Y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
	for _, at := range path[1:] {
		run(tab, chromedp.MouseEvent("mouseMoved", at.X, at.Y, chromedp.ButtonLeft))
	}
	run(tab, chromedp.MouseEvent("mouseReleased", last.X, last.Y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
}

// Touch puts fingers on the first points, slides them through the others, and lifts them.
func (tab *Tab) Touch(moments ...[]Point) {
	tab.t.Helper()
	for i, moment := range moments {
		event := input.DispatchTouchEventParams{Type: "touchMove"}
		if i == 0 {
			event.Type = "touchStart"
		}
		for finger, at := range moment {
			event.TouchPoints = append(event.TouchPoints, &input.TouchPoint{X: at.X, Y: at.Y, ID: new(float64(finger + 1))})
		}
		call(tab, input.DispatchTouchEvent, event)
	}
	call(tab, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: "touchEnd", TouchPoints: []*input.TouchPoint{}})
}

// Type presses a key for each character, once the page has no work in hand.
func (tab *Tab) Type(keys string) {
	tab.t.Helper()
	tab.Await("!document.querySelector('#work[open]')")
	run(tab, chromedp.KeyEvent(keys))
}

// Drop drags files onto the page.
func (tab *Tab) Drop(paths ...string) {
	tab.t.Helper()
	tab.Forget()
	data := &input.DragData{Items: []*input.DragDataItem{}, Files: paths, DragOperationsMask: 1}
	for _, kind := range []input.DispatchDragEventType{"dragEnter", "dragOver", "drop"} {
		call(tab, input.DispatchDragEvent, input.DispatchDragEventParams{Type: kind, X: 20, Y: 20, Data: data})
	}
}

// Screenshot returns what the window shows, in real pixels.
func (tab *Tab) Screenshot() image.Image {
	tab.t.Helper()
	picture, err := png.Decode(bytes.NewReader(run(tab, chromedp.CaptureScreenshot())))
	testkit.OK(tab.t, err)
	return picture
}
