// Package e2e tests the whole product as people use it: the real server and client binaries, and
// the browser app in real Chromium, driven by pointer, touch and key events.
//
// With E2E_SCREENSHOTS set to a folder, the tests save a picture of each screen that they audit.
package e2e
