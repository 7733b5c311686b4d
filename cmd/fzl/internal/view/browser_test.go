package view

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"testing"
	"time"
)

// browser is a tab of a headless Chromium, driven over its debugging pipe.
type browser struct {
	t        testing.TB
	commands *os.File
	replies  *bufio.Reader
	pipe     *os.File // under replies
	session  string
	sent     int
	// complaints are uncaught exceptions and what the browser logged, such as breaches of the page's policy.
	complaints []string
	requested  []sentRequest
}

// A sentRequest is an address that a document asked for.
type sentRequest struct{ document, url string }

type object = map[string]any

const patience = time.Minute

func newBrowser(t testing.TB) *browser {
	path, err := exec.LookPath("chromium")
	if err != nil || runtime.GOOS == "windows" {
		t.Skip("chromium is not on PATH")
	}
	profile, err := os.MkdirTemp("", "fzl-chromium")
	if err != nil {
		t.Fatal(err)
	}
	args := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--disable-sync", "--no-proxy-server", "--remote-debugging-pipe",
		"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--user-data-dir=" + profile,
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // it does not start as root otherwise
	}
	itsInput, commands, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	replies, itsOutput, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	chromium := exec.Command(path, append(args, "about:blank")...)
	chromium.ExtraFiles = []*os.File{itsInput, itsOutput}
	if err := chromium.Start(); err != nil {
		t.Fatal(err)
	}
	itsInput.Close()
	itsOutput.Close()
	t.Cleanup(func() {
		commands.Close() // which asks it to quit
		defer time.AfterFunc(5*time.Second, func() { chromium.Process.Kill() }).Stop()
		chromium.Wait()
		replies.Close()
		os.RemoveAll(profile)
	})

	b := &browser{t: t, commands: commands, replies: bufio.NewReader(replies), pipe: replies}
	b.newTab()
	return b
}

// newTab opens a tab, to which the commands then go.
func (b *browser) newTab() (id string) {
	var tab struct{ TargetID, SessionID string }
	b.session = ""
	b.call("Target.createTarget", object{"url": "about:blank"}, &tab)
	b.call("Target.attachToTarget", object{"targetId": tab.TargetID, "flatten": true}, &tab)
	b.session = tab.SessionID
	for _, domain := range []string{"Runtime", "Log", "Network"} {
		b.call(domain+".enable", object{}, nil)
	}
	b.resize(1366, 768)
	return tab.TargetID
}

func (b *browser) resize(width, height int) {
	b.call("Emulation.setDeviceMetricsOverride", object{"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false}, nil)
}

// call sends a command of the DevTools protocol and waits for its result.
func (b *browser) call(method string, params object, result any) {
	b.t.Helper()
	b.sent++
	command := object{"id": b.sent, "method": method, "params": params}
	if b.session != "" {
		command["sessionId"] = b.session
	}
	encoded, _ := json.Marshal(command)
	if _, err := b.commands.Write(append(encoded, 0)); err != nil {
		b.t.Fatal(err)
	}
	b.pipe.SetReadDeadline(time.Now().Add(patience))
	for {
		line, err := b.replies.ReadBytes(0)
		if err != nil {
			b.t.Fatalf("%s: %v", method, err)
		}
		var reply struct {
			ID            int
			Method        string
			Result, Error json.RawMessage
			Params        struct {
				DocumentURL string
				Request     struct{ URL string }
				Entry       struct{ Source string }
			}
		}
		json.Unmarshal(line[:len(line)-1], &reply) // an event of another shape is of no interest
		switch {
		case reply.Method == "Runtime.exceptionThrown", reply.Method == "Log.entryAdded" && reply.Params.Entry.Source != "network":
			b.complaints = append(b.complaints, string(line))
		case reply.Method == "Network.requestWillBeSent":
			b.requested = append(b.requested, sentRequest{reply.Params.DocumentURL, reply.Params.Request.URL})
		case reply.ID == b.sent && reply.Error != nil:
			b.t.Fatalf("%s: %s", method, reply.Error)
		case reply.ID == b.sent:
			json.Unmarshal(reply.Result, result)
			return
		}
	}
}

func (b *browser) open(url string) {
	b.t.Helper()
	b.call("Page.navigate", object{"url": url}, nil)
	b.await(fmt.Sprintf("location.href.startsWith(%q)", url), "true")
}

// evaluate returns the value of a JavaScript expression as text, or the exception that it throws.
func (b *browser) evaluate(expression string) string {
	b.t.Helper()
	var reply struct {
		Result struct {
			Value       any
			Description string
		}
	}
	b.call("Runtime.evaluate", object{"expression": expression, "returnByValue": true, "awaitPromise": true}, &reply)
	if reply.Result.Value == nil {
		return reply.Result.Description
	}
	return fmt.Sprint(reply.Result.Value)
}

// await waits until an expression has the wanted value.
func (b *browser) await(expression, want string) {
	b.t.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(10 * time.Millisecond) {
		got := b.evaluate(expression)
		if got == want {
			return
		} else if time.Now().After(deadline) {
			b.t.Fatalf("%s is %q, want %q; complaints: %q", expression, got, want, b.complaints)
		}
	}
}

// element is an expression for the first element that a selector matches.
func element(selector string) string { return fmt.Sprintf("document.querySelector(%q)", selector) }

// labelled is a selector for the control with a label.
func labelled(label string) string { return fmt.Sprintf("[aria-label=%q]", label) }

// texts is an expression for the texts of all that a selector matches.
func texts(selector string) string {
	return fmt.Sprintf(`[...document.querySelectorAll(%q)].map((e) => e.textContent).join("|")`, selector)
}

// set gives a control a value, with the events that a user's hand would cause.
func (b *browser) set(label, value string) {
	b.t.Helper()
	script := fmt.Sprintf(`{
		const control = %s;
		control.value = %q;
		for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, { bubbles: true }));
		"set"
	}`, element(labelled(label)), value)
	if got := b.evaluate(script); got != "set" {
		b.t.Fatalf("setting %s: %s", label, got)
	}
}

type point struct{ x, y float64 }

type rectangle struct{ X, Y, Width, Height float64 }

// at returns the point at shares of the width and the height, from the bottom left.
func (r rectangle) at(across, up float64) point {
	return point{r.X + across*r.Width, r.Y + (1-up)*r.Height}
}

// bounds waits for an element, and returns its place in the window.
func (b *browser) bounds(selector string) (r rectangle) {
	b.t.Helper()
	b.await(element(selector)+" !== null", "true")
	json.Unmarshal([]byte(b.evaluate("JSON.stringify("+element(selector)+".getBoundingClientRect())")), &r)
	return r
}

// track returns the path of the middle of a slider's thumb.
func (b *browser) track(label string) rectangle {
	const thumb = 16
	r := b.bounds(labelled(label))
	return rectangle{r.X + thumb/2, r.Y + r.Height/2, r.Width - thumb, 0}
}

// mouse sends a real event, with the left button held.
func (b *browser) mouse(event string, at point) {
	b.t.Helper()
	b.call("Input.dispatchMouseEvent", object{"type": event, "x": at.x, "y": at.y, "button": "left", "buttons": 1, "clickCount": 1}, nil)
}

// drag presses the button at the first point, moves through the others, and lets go. With one point it is a click.
func (b *browser) drag(path ...point) {
	b.t.Helper()
	b.mouse("mousePressed", path[0])
	for _, at := range path[1:] {
		b.mouse("mouseMoved", at)
	}
	b.mouse("mouseReleased", path[len(path)-1])
}

func (b *browser) click(selector string) { b.drag(b.bounds(selector).at(0.5, 0.5)) }

// press sends real events of keys.
func (b *browser) press(keys ...string) {
	codes := map[string]int{"Tab": 9, "Enter": 13, "ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40}
	for _, key := range keys {
		for _, event := range []string{"rawKeyDown", "keyUp"} {
			b.call("Input.dispatchKeyEvent", object{"type": event, "key": key, "code": key, "windowsVirtualKeyCode": codes[key]}, nil)
		}
	}
}

// valueOf is an expression for the text in a control's box.
func valueOf(name string) string { return element(labelled("value of "+name)) + "?.value" }

// enter types over the text in a control's box.
func (b *browser) enter(name, text string) {
	b.t.Helper()
	b.click(labelled("value of " + name))
	b.evaluate("document.activeElement.select()")
	b.call("Input.insertText", object{"text": text}, nil)
	b.press("Enter")
}
