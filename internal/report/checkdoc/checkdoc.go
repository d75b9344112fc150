// Package checkdoc reads the documentation of a check: a one-line summary and
// then sections of Markdown.
package checkdoc

import "strings"

// Summary returns the first line of a check's documentation.
func Summary(doc string) string {
	summary, _, _ := strings.Cut(doc, "\n")
	return strings.TrimSpace(summary)
}

// Body returns what follows the summary.
func Body(doc string) string {
	_, body, _ := strings.Cut(doc, "\n")
	return strings.TrimSpace(body)
}

// Section returns the text under the heading "## name".
func Section(doc, name string) (text string, ok bool) {
	_, text, ok = strings.Cut(strings.ReplaceAll(doc, "\r\n", "\n"), "\n## "+name+"\n")
	text, _, _ = strings.Cut(text, "\n## ")
	return text, ok
}

// Example is a fenced block of code.
type Example struct {
	Extension string // of a file in its language, with the dot
	Code      string
}

// Examples returns the blocks of a text that are tagged c, cpp, cuda, hip or fortran.
func Examples(text string) []Example {
	var examples []Example
	blocks := strings.Split("\n"+text, "\n```")
	for i := 1; i < len(blocks); i += 2 {
		switch tag, code, _ := strings.Cut(blocks[i], "\n"); tag {
		case "c", "cpp", "hip":
			examples = append(examples, Example{"." + tag, code + "\n"})
		case "fortran":
			examples = append(examples, Example{".f90", code + "\n"})
		case "cuda":
			examples = append(examples, Example{".cu", code + "\n"})
		}
	}
	return examples
}
