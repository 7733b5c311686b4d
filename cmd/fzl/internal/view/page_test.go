package view

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/fzl-lang/fzl/internal/shell"
)

const results = `[...document.querySelectorAll("#results dd")].map((dd) => dd.firstChild.data).join()`

// page is a browser that shows models to one test.
type page struct {
	*browser
	url, path string
	stop      func() // ends the server
}

func (p *page) show(model string) {
	p.path = save(p.t, filepath.Join(p.t.TempDir(), "model.fzl"), model)
	p.url, p.stop = serveOn(p.t, 0, p.path, Settings{})
	p.open(p.url)
}

func TestPage(t *testing.T) {
	b := newBrowser(t)
	var earlier []string // pages whose last poll may be reported after they are left
	for name, test := range map[string]func(*testing.T, *page){
		"reloading": testReloading, "controls": testControls, "surface": testSurface, "names": testNames,
		"typed sets": testTypedSets, "dragging a mass": testDraggingAMass, "tabs": testTabs, "renaming": testRenaming,
		"address": testAddress, "digits": testDigits, "hole": testHole, "table": testTable, "round values": testRoundValues,
		"narrow": testNarrowWindow, "copying": testCopying, "new hole": testNewHole,
	} {
		t.Run(name, func(t *testing.T) {
			b.t = t
			b.open("about:blank")
			b.complaints, b.requested = nil, nil
			p := &page{browser: b}
			test(t, p)
			for _, r := range b.requested {
				isLate := slices.ContainsFunc(earlier, func(url string) bool { return strings.HasPrefix(r.document, url) && strings.HasPrefix(r.url, url) })
				if !isLate && !strings.HasPrefix(r.url, p.url) && !strings.HasPrefix(r.url, "data:") {
					t.Errorf("%s asked for %s", r.document, r.url)
				}
			}
			earlier = append(earlier, p.url)
			if len(b.complaints) > 0 {
				t.Errorf("the browser complains: %q", b.complaints)
			}
		})
	}
}

func testReloading(t *testing.T, b *page) {
	b.show(ramps)
	b.await(results, "5")
	b.set("x", "0.2")
	b.await(results, "2")
	b.await(`[...document.querySelectorAll(".rule .track div")].map((bar) => bar.style.width).join()`, "80%,20%")

	save(t, b.path, strings.Replace(ramps, "is high", "is hihg", 1))
	b.await(element("#error")+`.textContent.includes('model.fzl:5:9: x has no term "hihg"')`, "true")
	save(t, b.path, strings.Replace(ramps, "= 10", "= 100", 1))
	b.await(results, "20")
	b.await(element("#error")+".hidden", "true")

	b.set("value of x", "7")
	b.await(element("#refusal")+`.textContent.includes("outside")`, "true")
	b.await(element(labelled("value of x"))+".ariaInvalid", "true")
	b.set("value of x", "1 / 4")
	b.await(results, "25")
	b.await(element("input[type=range]")+".value", "0.25")
}

func testControls(t *testing.T, b *page) {
	b.show(`
frame illness = {flu, cold}
input lab in illness
input mode in {quiet, loud}
input gear in {1, 2, 5} { missing: allow }
mass doctor on illness { flu: 0.5, *: rest }
output verdict = fuse(lab, doctor)
output noise = gear * (1 + (mode is loud))
`)
	b.await(results, "flu,2")
	b.set("mode", "loud")
	b.set("gear", "2")
	b.await(results, "flu,10")
	b.evaluate(element("#controls input[type=checkbox]") + ".click()")
	b.await(results, "flu,missing")

	// The conflict is 0.4, which leaves flu 0.1/0.6, cold 0.4/0.6 and the frame 0.1/0.6.
	b.set("lab cold", "80")
	b.await(results, "cold,missing")
	for _, want := range []string{"conflict 0.4", "0.167 – 0.333", "0.667 – 0.833"} {
		b.await(element("#outputs")+".textContent.includes("+strconv.Quote(want)+")", "true")
	}
	b.set("lab flu", "70")
	b.await(valueOf("lab"), "{flu: 0.7, cold: 0.3, *: rest}")
	b.await(results, "flu,missing")
}

func testSurface(t *testing.T, b *page) {
	b.show("input a, b in {0, 1, 2}\ninput c in 0..10\noutput sum = 10 * a + b + c\n")
	b.await(results, "16")
	b.await(element("#surface .note")+`?.textContent.includes("from 5 to 27")`, "true")
	field, key := b.bounds("#surface image"), b.bounds("#surface image + image")
	corner := field.at(0.98, 0.02)
	b.drag(corner)
	b.await(results, "25")
	if at := b.bounds("#point"); math.Hypot(at.X-corner.x, at.Y-corner.y) > 20 {
		t.Errorf("the ring is at %v after a click at %v", at, corner)
	}

	// A drag counts only if it starts on the surface, and then also where it strays.
	b.drag(key.at(0.5, 0.9), field.at(0.5, 0.5))
	b.drag(b.bounds("#results").at(0.2, 0.5), field.at(0.5, 0.5))
	b.await(valueOf("a")+" + "+valueOf("b"), "20")
	b.drag(field.at(0.5, 0.5), key.at(3, 1.1))
	b.await(results, "27")
	b.drag(corner)

	b.set("c", "0")
	b.await(element("#surface .note")+`.textContent.includes("from 0 to 22")`, "true")
	b.set("input up", "")
	b.await(element("#surface .note")+".textContent", "at b = 0, c = 0")
}

func testNames(t *testing.T, b *page) {
	const name = "<i>温度</i> & co"
	b.show(strings.NewReplacer("x", "`"+name+"`", "low", "`<i>low</i>`").Replace(ramps))
	b.await(results, "5")
	b.await(element(".control .name")+".textContent", name)
	b.await(element("#inputs .legend span")+".textContent", "<i>low</i> 0.5")
	b.await(`document.querySelectorAll("i").length`, "0")
}

func testTabs(t *testing.T, b *page) {
	b.show(ramps)
	first := b.session
	var tabs, sessions []string
	for range 7 { // with the first, two more than a browser has connections
		tabs, sessions = append(tabs, b.newTab()), append(sessions, b.session)
		b.open(b.url)
		b.await(results, "5")
	}
	inEach := func(visit func()) {
		for _, b.session = range append(sessions, first) {
			b.call("Page.bringToFront", object{}, nil)
			visit()
		}
	}
	inEach(func() {
		b.drag(b.track("x").at(0.2, 0))
		b.await(results, "2")
	})
	save(t, b.path, strings.Replace(ramps, "= 10", "= 100", 1))
	inEach(func() { b.await(results, "20") })
	b.stop()
	inEach(func() { b.await(element("#offline")+".hidden", "false") })
	for _, tab := range tabs {
		b.call("Target.closeTarget", object{"targetId": tab}, nil)
	}
}

func testAddress(t *testing.T, b *page) {
	b.show(ramps)
	b.await(results, "5")
	track := b.track("x")
	b.drag(track.at(0.5, 0), track.at(0.4, 0), track.at(0.3, 0), track.at(0.2, 0))
	b.await(results, "2")
	b.enter("x", "3 / 4")
	b.await(results, "7.5")
	for _, step := range [][2]string{{"back", "2"}, {"back", "5"}, {"forward", "2"}} {
		b.evaluate("history." + step[0] + "()")
		b.await(results, step[1])
	}
	b.evaluate("window.isOld = true; location.reload()")
	b.await("!window.isOld && "+results, "2")

	b.stop()
	port, _ := strconv.Atoi(b.evaluate("location.port"))
	b.await(element("#offline")+fmt.Sprintf(`.textContent.includes("--port %d")`, port), "true")
	b.drag(track.at(0.9, 0))
	serveOn(t, port, b.path, Settings{})
	b.await(results, "9")
	b.await(element("#offline")+".hidden", "true")

	b.open("about:blank")
	b.call("Page.navigate", object{"url": b.url + "?x=<i>7</i>#output=<i>"}, nil)
	b.await(texts(".reset .mark:not([hidden])"), "Reset: the model does not take <i>7</i> here.")
	b.await(results, "5")
}

func testDigits(t *testing.T, b *page) {
	b.show("input load in 0..100\noutput freq in 49.99..50.01 = 50 + load / 30000")
	b.await(results, "50.00167")
	b.click("#digits")
	b.await(results, fmt.Sprint(50+50.0/30000))
	b.await("location.hash", "#digits=all")
}

func testNarrowWindow(t *testing.T, b *page) {
	defer b.resize(1366, 768)
	var model strings.Builder
	for i := range 20 {
		fmt.Fprintf(&model, "input x%d in 0..1\n", i)
	}
	b.show(model.String() + "output y = x0 + x19")
	b.await(results, "1")
	b.set("value of x19", "2")
	b.await(element("#refusal")+".hidden", "false")
	for _, width := range []int{700, 400} {
		b.resize(width, 600)
		for _, control := range []string{"x0", "x19"} {
			b.evaluate(element(labelled(control)) + ".scrollIntoView()")
			for _, selector := range []string{"#results dd", "#refusal"} {
				if r := b.bounds(selector); r.Y < 0 || r.Y+r.Height > 601 || r.X+r.Width > float64(width) {
					t.Errorf("at %d px, with %s in view, %s is at %v", width, control, selector, r)
				}
			}
		}
	}
}

func testCopying(t *testing.T, b *page) {
	b.show(ramps)
	b.call("Browser.grantPermissions", object{"permissions": []string{"clipboardReadWrite", "clipboardSanitizedWrite"}}, nil)
	b.enter("x", "1 / 4")
	b.await(results, "2.5")
	b.click("#copy")
	b.await("navigator.clipboard.readText()", "fzl run "+shell.Quote(b.path)+" 'x=1 / 4'")
	for _, button := range []string{"#response .copy", "#outputs .copy"} {
		b.click(button)
		b.await(element(button)+".dataset.outcome", "copied")
		b.await("navigator.clipboard.read().then(([item]) => item.types.join())", "image/png")
	}
}
