// Package browser holds only a test, which works the grid-search notebook in
// JupyterLab with headless Chromium. `make test-browser` runs it.
//
// It is skipped unless TATEE_BROWSER_TEST is set. If TATEE_SCREENSHOTS names a
// folder, it saves pictures of the notebook there.
package browser
