// Housevet is hpcvet with our house rules added.
package main

import (
	"github.com/hpcvet/hpcvet"

	"example.com/customvet"
)

func main() {
	hpcvet.Main(append(hpcvet.Checks(), customvet.NamedDevice, customvet.NearCall, customvet.QuietGlobals)...)
}
