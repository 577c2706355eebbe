- id: retryvet
  name: retryvet
  description: Find misplaced and unsafe retries in Go code
  entry: retryvet
  language: golang
  types: [go]
  # A change to one file can cause a finding in another package.
  pass_filenames: false
