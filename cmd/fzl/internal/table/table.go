// Package table reads and writes the tables of every command: CSV in its many
// dialects, TSV, JSON Lines and Excel workbooks.
//
// [Open] finds the header. Then [Reader.Pack] loads the rows, [Reader.Rows]
// streams them, and [Reader.Extend] copies them to an output with more columns,
// on every core. [Create] writes a table that is not a copy of one.
package table

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"
)

// Limits of one record.
const (
	maxRecord  = 16 << 20
	maxColumns = 1 << 20
)

// Flags settle what a table leaves ambiguous. Commands embed them for kong.
type Flags struct {
	Map       map[string]string `group:"Tables" placeholder:"NAME=COLUMN" help:"Read NAME from this column, given by its header or its number."`
	NoHeader  bool              `group:"Tables" help:"The table has no header. Its columns are column1, column2 and so on, unless --map names them."`
	Header    int               `group:"Tables" placeholder:"LINE" help:"The line of the header, for one that looks like data, such as a row of years."`
	Decimal   string            `group:"Tables" placeholder:"point|comma" help:"The decimal mark. The other one then separates thousands."`
	Delimiter string            `group:"Tables" placeholder:"CHAR" help:"The character between cells, or 'tab', or 'spaces' for runs of them."`
	Sheet     string            `group:"Tables" placeholder:"NAME" help:"The sheet of a workbook, by name or number."`
}

// Validate reports a flag whose value means nothing.
func (f Flags) Validate() error {
	if _, ok := decimalMarks[f.Decimal]; !ok {
		return fmt.Errorf("--decimal must be point or comma, not %q", f.Decimal)
	}
	if f.Delimiter != "" && f.delimiter() == 0 {
		return fmt.Errorf("--delimiter must be one punctuation mark, 'tab' or 'spaces', not %q", f.Delimiter)
	}
	if f.Header < 0 || f.Header > 0 && f.NoHeader {
		return errors.New("--header takes the number of a line, from 1, and cannot go with --no-header")
	}
	return nil
}

// Given reports whether any of the flags is set.
func (f Flags) Given() bool { return !reflect.ValueOf(f).IsZero() }

var decimalMarks = map[string]byte{"": 0, "point": '.', ".": '.', "comma": ',', ",": ','}

// delimiter returns the character that the flag names, or 0.
func (f Flags) delimiter() byte {
	switch d := f.Delimiter; {
	case d == "tab" || d == `\t`:
		return '\t'
	case d == "spaces" || d == "space":
		return blanks
	case len(d) == 1 && strings.Contains(",;\t|: ~^!#$%&*/=@", d):
		return d[0]
	}
	return 0
}

// Input says which table to read, and how.
type Input struct {
	Flags
	Path     string    // a file, or "-" for Stdin
	Stdin    io.Reader // read only when Path is "-"
	Encoding string    // of text with no byte-order mark; empty leaves its bytes as they are

	// Want names the columns that the caller will need, and Optional those it
	// can do without. They tell the header from a title, and the sheet with the
	// data from the others.
	Want, Optional []string

	// Renames is for a caller that takes its names from the table. As with
	// --no-header, --map may then give any name to a column, in place of its header.
	Renames bool

	// MapsSubsets is for a caller to whom those names are subsets, whose backquotes tell `a|b` from a|b.
	MapsSubsets bool

	// ChecksHeader is for a caller that refuses every name it does not expect,
	// so that a row of data could not pass for the header.
	ChecksHeader bool

	// AllData is for rows that a program wrote, none of which is taken for totals.
	AllData bool

	// Warn, if not nil, is told what is doubtful in the header, and later in the last row.
	Warn func(error)

	// Progress, if not nil, is told how far a table has been loaded. The size is
	// 0 where it is unknown.
	Progress func(rows int, bytes, size int64)
}

// Format is a kind of table file.
type Format string

// The formats.
const (
	CSV       Format = "csv"
	TSV       Format = "tsv"
	JSONLines Format = "jsonl"
	Workbook  Format = "xlsx"
)

var extensions = map[string]Format{
	".csv": CSV, ".tsv": TSV, ".tab": TSV,
	".jsonl": JSONLines, ".ndjson": JSONLines, ".json": JSONLines,
	".xlsx": Workbook, ".xlsm": Workbook,
}

func extension(path string) string { return strings.ToLower(filepath.Ext(path)) }

// FormatOf returns the format that the extension of path stands for, or "".
func FormatOf(path string) Format { return extensions[extension(path)] }

// Error is a fault at one place in a table.
type Error struct {
	File string
	Line int // the row's number in a workbook; 0 for the table as a whole
	Err  error
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return fmt.Sprintf("%s: %v", e.File, e.Err)
	}
	return fmt.Sprintf("%s:%d: %v", e.File, e.Line, e.Err)
}

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Err }

// Quote quotes the text of a cell for a message, cutting a long one short.
func Quote(text string) string {
	const longest = 40
	count := 0
	for i := range text {
		count++
		if count > longest {
			return strconv.Quote(text[:i] + "…")
		}
	}
	return strconv.Quote(text)
}

// quoteAll lists names for a message.
func quoteAll(names []string) string {
	const most = 12
	var quoted []string
	for _, name := range names[:min(len(names), most)] {
		quoted = append(quoted, Quote(name))
	}
	if len(names) > most {
		quoted = append(quoted, fmt.Sprintf("and %d more", len(names)-most))
	}
	return strings.Join(quoted, ", ")
}
