// Package page holds the parts of the HTML report that are the same for every run.
package page

import _ "embed"

// Frame has the places for the policy, the style, the data and the script.
//
//go:embed frame.html
var Frame string

//go:embed style.css
var Style string

//go:embed parts.js
var parts string

//go:embed timeline.js
var timeline string

//go:embed views.js
var views string

//go:embed app.js
var app string

// Script draws the report from its data.
func Script() string { return parts + timeline + views + app }
