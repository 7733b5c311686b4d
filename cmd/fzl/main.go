// Fzl runs, checks and converts models of reasoning under uncertainty.
// Run "fzl --help" for its commands.
package main

import (
	"context"
	"os"
	"os/signal"
	"reflect"
	"runtime"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"
	"golang.org/x/text/encoding/htmlindex"
)

// commandLine lists the commands. Each is a struct of flags in a file of its
// own, with a Help method that gives an example and a Run method that may take
// a [context.Context] and an [*environment].
type commandLine struct {
	Encoding    string           `placeholder:"NAME" help:"The encoding of a file that is not UTF-8, such as windows-1252."`
	ShowVersion kong.VersionFlag `name:"version" hidden:""`

	Run     runCommand     `cmd:"" help:"Evaluate a model on inputs or on a table, or run its print statements."`
	Eval    evalCommand    `cmd:"" help:"Print the value of one expression."`
	Check   checkCommand   `cmd:"" help:"Report what is wrong or doubtful in models."`
	Test    testCommand    `cmd:"" help:"Run the expect statements of models."`
	Diff    diffCommand    `cmd:"" help:"Say what changed between two models, and how far their outputs can differ."`
	Fmt     fmtCommand     `cmd:"" help:"Give source files the canonical layout."`
	Fuse    fuseCommand    `cmd:"" help:"Combine the sources of evidence in a table."`
	Solve   solveCommand   `cmd:"" help:"Find the fuzzy inputs that explain an observed output."`
	Learn   learnCommand   `cmd:"" help:"Learn a model from a table."`
	Tune    tuneCommand    `cmd:"" help:"Fit the numbers of a written model to a table."`
	Score   scoreCommand   `cmd:"" help:"Measure a model against a table."`
	Convert convertCommand `cmd:"" help:"Convert a model between .fzl, .fis, .fcl and .fll."`
	Plot    plotCommand    `cmd:"" help:"Draw a model as PNG, SVG or PDF."`
	View    viewCommand    `cmd:"" help:"Explore a model on a live page."`
	Repl    replCommand    `cmd:"" help:"Work with a model line by line, as plain fzl does."`
	Doc     docCommand     `cmd:"" help:"Describe a built-in."`
	Lsp     lspCommand     `cmd:"" help:"Serve an editor over the Language Server Protocol."`
	Serve   serveCommand   `cmd:"" help:"Answer another program's JSON requests, line by line."`
	Version versionCommand `cmd:"" help:"Print the version."`
}

func main() {
	delayFirstCollection()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	context.AfterFunc(ctx, stop)   // a second Ctrl-C ends the process at once
	signal.Ignore(syscall.SIGPIPE) // so that a closed pipe is an error, and clean-ups run

	stdout := &checkedFile{file: os.Stdout}
	env := &environment{stdin: os.Stdin, stdout: stdout, stderr: os.Stderr}
	err := execute(ctx, env, os.Args[1:])
	if failure := stdout.failure(); failure != nil {
		err = failure
	}
	os.Exit(env.conclude(err))
}

// delayFirstCollection lets the heap reach 16 MB, and not the usual 4, before it is first
// collected. A short run then ends without any collection, and a long one has the usual ones.
func delayFirstCollection() {
	usual := debug.SetGCPercent(400)
	runtime.AddCleanup(new([32]byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
}

// otherCommands returns a pattern for the commands that args do not start with, if
// they start with one. Modelling them all would take a quarter of a short run's time.
func otherCommands(args []string) (patterns []string) {
	var others []string
	named := false
	for field := range reflect.TypeFor[commandLine]().Fields() {
		if _, isCommand := field.Tag.Lookup("cmd"); !isCommand {
			continue
		}
		if len(args) > 0 && strings.ToLower(field.Name) == args[0] {
			named = true
		} else {
			others = append(others, field.Name)
		}
	}
	if !named {
		return nil
	}
	return []string{`^commandLine\.(` + strings.Join(others, "|") + `)$`}
}

// execute runs the command that args name.
func execute(ctx context.Context, env *environment, args []string) error {
	var line commandLine
	parser, err := kong.New(&line,
		kong.Name("fzl"),
		kong.Description("A small language for reasoning under uncertainty."),
		kong.Writers(env.stdout, env.stderr),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, NoExpandSubcommands: true, FlagsLast: true, WrapUpperBound: 100}),
		kong.Vars{"version": version()},
		kong.WithHyphenPrefixedParameters(true),
		kong.KindMapper(reflect.Map, kong.MapperFunc(decodeBinding)),
		kong.BindFor(ctx),
		kong.Bind(env),
		kong.IgnoreFields(otherCommands(args)...),
	)
	if err != nil {
		return err
	}
	if len(args) == 0 {
		args = []string{"repl"}
	}
	parsed, err := parser.Parse(flagsLast(parser.Model, args))
	if err != nil {
		return wrongCall(err)
	}
	if _, err := htmlindex.Get(line.Encoding); err != nil && line.Encoding != "" {
		return usagef("--encoding %s is unknown; try a name like windows-1252, shift_jis or utf-16le", line.Encoding)
	}
	env.encoding = line.Encoding
	return parsed.Run()
}
