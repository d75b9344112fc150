package output

import (
	"bufio"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"strings"

	assets "github.com/hpcvet/hpcvet/internal/report/output/page"
)

// HTML is the name of the format that needs a report's Exhibits.
const HTML = "html"

func writeHTML(w *bufio.Writer, r *Report) error {
	// Marshal escapes <, so the data cannot end its element.
	data, err := json.Marshal(newPage(r))
	if err != nil {
		return err
	}
	// A browser turns every line end into \n before it takes the hash.
	style := strings.ReplaceAll(assets.Style, "\r\n", "\n")
	script := strings.ReplaceAll(assets.Script(), "\r\n", "\n")
	policy := fmt.Sprintf("default-src 'none'; base-uri 'none'; style-src %s; script-src %s", sourceHash(style), sourceHash(script))
	_, err = strings.NewReplacer("{{policy}}", policy, "{{style}}", style, "{{data}}", string(data), "{{script}}", script).WriteString(w, assets.Frame)
	return err
}

func sourceHash(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
