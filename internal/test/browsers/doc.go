// Package browsers plays the app in Firefox and WebKitGTK, through their WebDrivers. Its tests run
// only by make test-browsers.
package browsers
