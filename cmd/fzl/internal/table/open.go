package table

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"sync/atomic"

	"github.com/fzl-lang/fzl/internal/shell"
)

// Open opens a table and reads its header. Once ctx is done, every read fails.
func Open(ctx context.Context, in Input) (*Reader, error) {
	if !in.MapsSubsets {
		in.Map = shell.Names(in.Map)
	}
	if err := errors.Join(in.Validate(), in.checkMap()); err != nil {
		return nil, err
	}
	r := &Reader{ctx: ctx, input: in, name: in.Path, dialect: dialect{lineEnd: "\n"}}
	r.notation.stated = decimalMarks[in.Decimal]
	stream, err := r.openStream()
	if err == nil {
		err = r.locate(r.openFormat(bufio.NewReader(stream)))
	}
	if err == nil && in.renames() {
		err = r.rename()
	}
	if err != nil {
		r.Close()
		return nil, err
	}
	return r, nil
}

func (r *Reader) openStream() (io.Reader, error) {
	stream := r.input.Stdin
	if r.input.Path == "-" {
		r.name = "<stdin>"
	} else {
		file, err := os.Open(r.input.Path)
		if err != nil {
			return nil, err
		}
		stream, r.file, r.closers = file, file, append(r.closers, file.Close)
	}
	if file, ok := stream.(*os.File); ok {
		r.info, _ = file.Stat() // without it, the file is read like a pipe
	}
	if r.info != nil && r.info.Mode().IsRegular() {
		if r.size = r.info.Size(); r.size > 0 {
			stream = io.LimitReader(stream, r.size) // a shell may be appending the results to it
		}
		return countingReader{stream, &r.position}, nil
	}

	// A read of a pipe or a terminal cannot be interrupted, so it is left to
	// a goroutine that nothing waits for.
	from, to := io.Pipe()
	go func() {
		_, err := io.Copy(to, stream)
		to.CloseWithError(err)
	}()
	stop := context.AfterFunc(r.ctx, func() { to.CloseWithError(r.ctx.Err()) })
	r.closers = append(r.closers, func() error {
		stop()
		return from.Close()
	})
	return countingReader{from, &r.position}, nil
}

type countingReader struct {
	from  io.Reader
	count *atomic.Int64
}

func (c countingReader) Read(p []byte) (int, error) {
	n, err := c.from.Read(p)
	c.count.Add(int64(n))
	return n, err
}

// openFormat goes by the contents, since a pipe has no name and names can lie.
func (r *Reader) openFormat(file *bufio.Reader) error {
	switch start, _ := file.Peek(4); {
	case string(start) == "PK\x03\x04":
		r.format = Workbook
		return r.openWorkbook(file)
	case string(start) == "\xd0\xcf\x11\xe0":
		return errors.New("this is an .xls workbook or one with a password; save it as a plain .xlsx or as CSV")
	case bytes.HasPrefix(start, []byte("\x1f\x8b")):
		return errors.New("this file is compressed; pipe it through gunzip, and give - as the table")
	}
	text, err := decode(file, r.input.Encoding, &r.dialect)
	if err != nil {
		return err
	}
	w := &window{from: text, line: 1}
	for len(trim(w.unused())) == 0 && !w.eof {
		if err := w.fill(); err != nil {
			return err
		}
	}
	if len(trim(w.unused())) == 0 {
		return errEmpty
	}
	if FormatOf(r.input.Path) == JSONLines || startsObject(w.unused()) {
		r.format = JSONLines
		return r.openJSON(w)
	}
	r.format = CSV
	return r.openCSV(w)
}

// startsObject tells JSON from a header like {flu, cold}.
func startsObject(text []byte) bool {
	text, ok := bytes.CutPrefix(trim(bytes.TrimPrefix(trim(text), []byte("["))), []byte("{"))
	return ok && bytes.HasPrefix(trim(text), []byte(`"`))
}
