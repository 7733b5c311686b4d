package table

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"

	"github.com/fzl-lang/fzl/internal/shell"
)

// Fold returns the form in which names are compared: without letter case or
// stray spaces, with accents composed and full-width letters narrow, and with spaces and underscores alike.
func Fold(name string) string {
	name = strings.TrimPrefix(name, "# ") // NumPy writes its header as a comment
	words := strings.FieldsFunc(norm.NFC.String(width.Fold.String(name)), func(r rune) bool { return r == '_' || isPadding(r) })
	return strings.Map(func(r rune) rune { return unicode.ToLower(unicode.ToUpper(r)) }, strings.Join(words, " "))
}

// countWanted counts the wanted names that a row would supply as a header.
func (in *Input) countWanted(row []string) int { return in.countNames(row, in.Want) }

// countNames leaves numbers out, since any row of data may hold them.
func (in *Input) countNames(row, names []string) (count int) {
	if len(names) == 0 {
		return 0
	}
	folded := make(map[string]bool, len(row))
	for _, text := range row {
		if !looksNumeric(text) {
			folded[Fold(text)] = true
		}
	}
	for _, name := range names {
		if folded[Fold(in.headerOf(name))] {
			count++
		}
	}
	return count
}

// headerOf returns what --map gives for name, or else name.
func (in *Input) headerOf(name string) string { return cmp.Or(in.Map[name], name) }

func (in *Input) renames() bool { return in.Renames || in.NoHeader }

// rename gives the columns the names that --map has for them.
func (r *Reader) rename() error {
	r.renamed = map[string]int{}
	columns := slices.Clone(r.columns)
	for _, name := range slices.Sorted(maps.Keys(r.input.Map)) {
		column, err := r.Key(r.input.Map[name])
		if err != nil {
			return err
		}
		r.renamed[name], columns[column] = column, name
	}
	r.columns, r.folded = columns, nil
	return nil
}

func (in *Input) wants(name string) bool {
	return slices.Contains(in.Want, name) || slices.Contains(in.Optional, name)
}

// checkMap refuses a --map that would have no effect.
func (in *Input) checkMap() error {
	names := slices.Concat(in.Want, in.Optional)
	for _, name := range slices.Sorted(maps.Keys(in.Map)) {
		if len(in.Want) > 0 && !in.renames() && !slices.Contains(names, name) {
			return fmt.Errorf("--map takes NAME=COLUMN, and %s is none of the names %s", Quote(name), quoteAll(names))
		}
	}
	return nil
}

// Columns returns the header's names without the spaces around them. They may
// be empty, repeated or in an unknown encoding: see [Reader.ColumnName].
func (r *Reader) Columns() []string { return r.columns }

// ColumnName returns a column's header as text that is fit for a model. A
// column with no header is called column_N.
func (r *Reader) ColumnName(column int) (string, error) {
	name := columnName(r.columns, column)
	if !utf8.ValidString(name) {
		return "", r.Errorf("the column name %s %w", Quote(name), errEncoding)
	}
	return norm.NFC.String(name), nil
}

// columnName returns a column's header, or makes one up if it has none.
func columnName(columns []string, column int) string {
	if column < len(columns) && columns[column] != "" {
		return columns[column]
	}
	return fmt.Sprintf("column_%d", column+1)
}

// Column returns the index of the one column that matches name, or that --map
// gives for it.
func (r *Reader) Column(name string) (int, error) {
	column, err := r.OptionalColumn(name)
	if err == nil && column < 0 {
		err = r.noColumn(name, "choose one with --map "+shell.Quote(shell.Binding(name, "COLUMN")))
	}
	return column, err
}

// OptionalColumn is like [Reader.Column], but returns -1 if there is none.
func (r *Reader) OptionalColumn(name string) (int, error) {
	found := r.matching(name)
	if column, ok := r.renamed[name]; ok {
		found = []int{column}
	} else if mapped, ok := r.input.Map[name]; ok {
		if found = r.mapped(mapped); len(found) == 0 {
			return -1, r.noColumn(mapped, "--map takes a header or a column's number")
		}
	}
	switch len(found) {
	case 0:
		return -1, nil
	case 1:
		if !slices.Contains(r.used, found[0]) {
			r.used = append(r.used, found[0])
		}
		return found[0], nil
	}
	first, second := found[0], found[1]
	return -1, r.Errorf("columns %d (%s) and %d (%s) both match %s; choose one, as in --map %s",
		first+1, Quote(r.columns[first]), second+1, Quote(r.columns[second]), Quote(name), shell.Quote(shell.Binding(name, strconv.Itoa(first+1))))
}

// matching returns the columns that fold to the same as name, except those that
// spell another wanted name exactly: a model may have both x and X.
func (r *Reader) matching(name string) (found []int) {
	folded, headers := Fold(name), r.foldedColumns()
	for i, column := range r.columns {
		if headers[i] == folded && (column == name || !r.input.wants(column) || !r.input.wants(name)) {
			found = append(found, i)
		}
	}
	return found
}

// ListItem spells a column for a suggested flag that takes a list. It gives the column's
// number where the header has a comma, or would not survive a terminal.
func ListItem(header string, column int) string {
	if !utf8.ValidString(header) || strings.ContainsFunc(header, func(r rune) bool { return r == ',' || !unicode.IsPrint(r) }) {
		return strconv.Itoa(column + 1)
	}
	return shell.Quote(header)
}

// mapped returns the columns that the right side of a --map may mean.
func (r *Reader) mapped(header string) []int {
	found := r.matching(header)
	exact := slices.DeleteFunc(slices.Clone(found), func(i int) bool { return r.columns[i] != header })
	if len(exact) > 0 {
		return exact
	}
	if n, err := strconv.Atoi(header); err == nil && 1 <= n && n <= len(r.columns) {
		return []int{n - 1}
	}
	return found
}

func (r *Reader) noColumn(name, advice string) error {
	switch {
	case slices.ContainsFunc(r.columns, func(column string) bool { return !utf8.ValidString(column) }):
		return r.Errorf("no column matches %s, and the header %w", Quote(name), errEncoding)
	case len(r.columns) == 1 && r.format == CSV && len(r.input.Want) > 1:
		advice = "if the header has several names, say what is between them with --delimiter"
	}
	return r.Errorf("no column matches %s among %s; %s", Quote(name), quoteAll(r.columns), advice)
}

// Key returns the index of the column with a given header or number, whose
// cells the caller will only compare as text.
func (r *Reader) Key(header string) (int, error) {
	found := r.mapped(header)
	if len(found) == 0 {
		return -1, r.noColumn(header, "give a header or a column's number")
	} else if len(found) > 1 {
		return -1, r.Errorf("several columns match %s; give the number of one, such as %d", Quote(header), found[0]+1)
	}
	return found[0], nil
}

// Has reports whether any column is named like name.
func (r *Reader) Has(name string) bool { return slices.Contains(r.foldedColumns(), Fold(name)) }

// foldedColumns returns each header after [Fold]. JSON Lines can gain columns at any time.
func (r *Reader) foldedColumns() []string {
	for len(r.folded) < len(r.columns) {
		r.folded = append(r.folded, Fold(r.columns[len(r.folded)]))
	}
	return r.folded
}
