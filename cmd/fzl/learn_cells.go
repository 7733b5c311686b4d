package main

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/fzl-lang/fzl/cmd/fzl/internal/table"
	"github.com/fzl-lang/fzl/internal/lazy"
	"github.com/fzl-lang/fzl/interp/learning"
	"github.com/fzl-lang/fzl/stdlib/value"
)

// cellKind is how the cells of a column are read.
type cellKind uint8

const (
	undecided cellKind = iota
	numberCells
	labelCells // which package learning takes for truths if they are all true and false
)

// A field is a column to learn from, with what its cells have shown of their kind.
type field struct {
	learning.Column
	index   int
	kind    cellKind
	symbols bool // a few numbers would be labels anyway, so a word among them is no slip

	numbers, words int               // cells of each kind; truths are neither
	values         map[float64]bool  // the first few different numbers
	firstWord      error             // says that it is no number
	labels         map[string]string // the first different texts, each as a label
}

const (
	fewValues  = 20     // a column with no more different values may be a list of codes
	mostLabels = 10_000 // that a field remembers
)

// survey counts one cell.
func (f *field) survey(row table.Row) {
	text := row.Bytes(f.index)
	if _, met := f.labels[string(text)]; met {
		f.words++
		return
	}
	if _, isTruth := value.ParseTruth(string(text)); isTruth {
		return
	}
	switch x, err := row.Number(f.index); {
	case errors.Is(err, table.ErrNotNumber) || errors.Is(err, table.ErrDate):
		f.words, f.firstWord = f.words+1, cmp.Or(f.firstWord, err)
		if len(f.labels) < mostLabels {
			f.labels[string(text)] = ""
		}
	case err == nil && math.IsNaN(x):
	default: // also one with an ambiguous mark, which is refused when it is read
		if f.numbers++; len(f.values) <= fewValues {
			f.values[x] = true
		}
	}
}

// decide settles the kind of a surveyed column. Where numbers and words mix, they
// are labels if the words are a part of the scheme: many and various as in ticket
// codes, or common beside a few numbers as in 2, 4, more. Otherwise a word is a slip
// or a mark for a gap, and it is an error, since each number would become a label.
func (f *field) decide() error {
	common := 10*f.words >= f.numbers+f.words
	manyNumbers, manyWords := len(f.values) > fewValues, len(f.labels) > fewValues
	repeat := f.words > len(f.labels) && f.numbers >= 2*len(f.values)
	switch name := table.ListItem(f.Name, f.index); {
	case f.words == 0 && f.numbers > 0:
		f.kind = numberCells
	case manyWords && f.hasUnit():
		return fmt.Errorf("%w; save the column without its unit, or use --ignore %s or --labels %[2]s", f.firstWord, name)
	case f.numbers == 0, common && manyWords, !manyNumbers && (f.symbols || f.words > f.numbers || common && repeat):
		f.kind = labelCells
	default:
		return fmt.Errorf("%w; correct or empty such cells, or read the column as labels with --labels %s", f.firstWord, name)
	}
	return nil
}

// quantity matches a number with a currency sign before it or a short unit after it.
var quantity = lazy.Regexp(`^[-+(]?(\p{Sc}?) ?-?\d[\d.,]*[ \x{a0}]?([\pL\p{Sc}%°/²³]{0,7})\)?$`)

// hasUnit reports whether most of the words are numbers with one unit, such as 45% or $12.
func (f *field) hasUnit() bool {
	counts := map[string]int{}
	for word := range f.labels {
		if parts := quantity().FindStringSubmatch(word); parts != nil {
			unit := parts[1] + parts[2]
			if counts[unit]++; unit != "" && 2*counts[unit] > len(f.labels) {
				return true
			}
		}
	}
	return false
}

// wholeNumber matches a whole number as a spreadsheet or pandas may save it.
var wholeNumber = lazy.Regexp(`^(-?(?:0|[1-9]\d*))\.0+$`)

// add reads one cell. A mark such as NA is a gap in every kind of column.
func (f *field) add(row table.Row) error {
	if f.kind == numberCells {
		x, err := numberOrTruth(row, f.index)
		f.Numbers = append(f.Numbers, x)
		return err
	}
	cell := row.Bytes(f.index)
	label, met := f.labels[string(cell)] // so that equal labels share their bytes
	if !met && !row.Missing(f.index) {
		text, err := row.Text(f.index)
		if err != nil {
			return err
		}
		if label = text; strings.Contains(text, ".0") {
			label = wholeNumber().ReplaceAllString(text, "$1")
		}
		if len(f.labels) < mostLabels {
			f.labels[string(cell)] = label
		}
	}
	f.Labels = append(f.Labels, label)
	return nil
}

// numberOrTruth reads a cell as "fzl run" reads an input that is a number.
func numberOrTruth(row table.Row, column int) (float64, error) {
	if x, isTruth := value.ParseTruth(string(row.Bytes(column))); isTruth {
		return x, nil
	}
	return row.Number(column)
}
