# "golangci-lint custom" reads this file and builds ./custom-gcl with retryvet in it.
# In your own project, set path to your checkout of retryvet.
version: v2.15.0
plugins:
  - module: github.com/retryvet/retryvet
    import: github.com/retryvet/retryvet/analyzer/golangci
    path: .
