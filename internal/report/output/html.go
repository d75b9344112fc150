package output

import (
	"bufio"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"strings"
)

// HTML is the name of the format that needs a report's Exhibits.
const HTML = "html"

// The page is a frame, its style, the report as JSON, and the scripts that draw it.
var (
	//go:embed page/frame.html
	pageFrame string
	//go:embed page/style.css
	pageStyle string
	//go:embed page/parts.js
	pageParts string
	//go:embed page/timeline.js
	pageTimeline string
	//go:embed page/views.js
	pageViews string
	//go:embed page/app.js
	pageApp string
)

func writeHTML(w *bufio.Writer, r *Report) error {
	// Marshal escapes <, so the data cannot end its element.
	data, err := json.Marshal(newPage(r))
	if err != nil {
		return err
	}
	// A browser turns every line end into \n before it takes the hash.
	style := strings.ReplaceAll(pageStyle, "\r\n", "\n")
	script := strings.ReplaceAll(pageParts+pageTimeline+pageViews+pageApp, "\r\n", "\n")
	policy := fmt.Sprintf("default-src 'none'; base-uri 'none'; style-src %s; script-src %s", sourceHash(style), sourceHash(script))
	_, err = strings.NewReplacer("{{policy}}", policy, "{{style}}", style, "{{data}}", string(data), "{{script}}", script).WriteString(w, pageFrame)
	return err
}

func sourceHash(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
