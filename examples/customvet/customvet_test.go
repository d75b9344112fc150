package customvet

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/hpcvet/hpcvet/checktest"
)

func TestNamedDevice(t *testing.T) { checktest.Run(t, "testdata/nameddevice", NamedDevice) }

func TestNearCall(t *testing.T) { checktest.Run(t, "testdata/nearcall", NearCall) }

func TestQuietGlobals(t *testing.T) { checktest.Run(t, "testdata/quietglobals", QuietGlobals) }

// TestTools runs both tools on a Go package that has a finding for each kind of check.
func TestTools(t *testing.T) {
	for tool, wants := range map[string][]string{
		"housevet":    {"[nameddevice]", "[nearcall]"},
		"housevet-go": {"[nameddevice]", "[nearcall]", "wrong type"},
	} {
		out, err := exec.Command("go", "run", "./cmd/"+tool, "./testdata/solver").CombinedOutput()
		for _, want := range wants {
			if err == nil || !strings.Contains(string(out), want) {
				t.Errorf("%s: error %v, and no %q in:\n%s", tool, err, want, out)
			}
		}
	}
}
