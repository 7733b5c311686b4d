package defuzz

import (
	"math"
	"sync"
)

// A cellNode is a node of the rule on 0..1.
type cellNode struct{ share, weight float64 }

// doubleExponential returns the trapezoid rule in t, where the logit of a node is a multiple of sinh t.
func doubleExponential(count int, multiple, lastLogit float64) (nodes []cellNode) {
	step, total := 2*math.Asinh(lastLogit/multiple)/float64(count-1), 0.0
	for i := range count {
		t := step * (float64(i) - float64(count-1)/2)
		odds := math.Exp(multiple * math.Sinh(t))
		nodes = append(nodes, cellNode{odds / (1 + odds), math.Cosh(t) * odds / ((1 + odds) * (1 + odds))})
		total += nodes[i].weight
	}
	for i := range nodes {
		nodes[i].weight /= total
	}
	return nodes
}

func (r *lobatto) cellNodes() (nodes []cellNode) {
	for i, u := range r.nodes {
		half := len(r.pairs)
		nodes = append(nodes, cellNode{(1 + u) / 2, r.pairs[max(i-half, half-1-i)].mean})
	}
	return nodes
}

// nodesForLines give a centroid that errs by at most about 2e-13 of the range, wherever its poles are.
var nodesForLines = sync.OnceValue(func() []cellNode { return doubleExponential(64, 5, 29) })

// nodesForCurves has the shortest first. The last is only a check on the others.
var nodesForCurves = sync.OnceValue(func() [][]cellNode {
	return [][]cellNode{ruleWith(16).cellNodes(), ruleWith(32).cellNodes(), doubleExponential(48, 3.5, 17), doubleExponential(72, 3, 18), doubleExponential(128, 3, 22)}
})

// faintestOnCurves is the least strength for which nodes are checked on curved terms.
const faintestOnCurves = 0x1p-20

func (t *nodeTable) degreeAt(a *arc, n cellNode) float64 {
	if a.Linear {
		return line{a.Left, a.Right}.at(n.share)
	}
	return a.At(t.terms()[a.term].shape, line{a.Lo, a.Hi}.at(n.share))
}

// fewestNodesFor returns the shortest rule that serves a cell of curves under the Hamacher pair, or nil.
// It must agree with a far longer one, at strengths of every size, on each arc, on several
// rules for all of them, and on two strong rules, which bring a pole near a peak.
func (t *nodeTable) fewestNodesFor(c *cell) []cellNode {
	rules := nodesForCurves()
	exact, allowed := t.trialMeans(c, rules[len(rules)-1]), math.Inf(1)
	for _, a := range c.arcs {
		term := &t.terms()[a.term]
		allowed = min(allowed, curvedPrecision/10*term.breadth*term.bulk/(a.Width()*t.unit))
	}
rules:
	for _, nodes := range rules[:len(rules)-1] {
		for i, mean := range t.trialMeans(c, nodes) {
			if !(math.Abs(mean-exact[i]) <= allowed) {
				continue rules
			}
		}
		return nodes
	}
	return nil
}

// trialMeans returns those of the aggregates that fewestNodesFor tries, each as a share of its height.
func (t *nodeTable) trialMeans(c *cell, nodes []cellNode) (means []float64) {
	var against []float64
	for _, n := range nodes {
		for i := range c.arcs {
			against = append(against, oddsAgainst(t.degreeAt(&c.arcs[i], n)))
		}
	}
	degree := func(odds float64) float64 { return odds / (1 + odds) }
	for w := 0.99; w >= faintestOnCurves; w *= 0.6 {
		trials, a := make([]float64, 3+len(c.arcs)), oddsAgainst(w)
		for k, n := range nodes {
			weak, strong := 0.0, 0.0
			for i, b := range against[k*len(c.arcs):][:len(c.arcs)] {
				trials[3+i] += n.weight * degree(1/(a+b)) / w
				weak, strong = weak+1/(a+b), strong+1/b+1/(1/a+b) // a full rule, and one that lacks w of that
			}
			trials[0] += n.weight * degree(3*weak) / min(3*w, 1)
			trials[1] += n.weight * degree(20*weak) / min(20*w, 1)
			trials[2] += n.weight * degree(strong)
		}
		means = append(means, trials...)
	}
	return means
}
