version: "2"
linters:
  default: standard
  enable: [copyloopvar, errorlint, intrange, misspell, nilerr, predeclared, revive, unconvert, unparam, usetesting, wastedassign]
  settings:
    misspell:
      locale: UK
      mode: restricted
    errcheck:
      # Used only on files that were opened for reading, or whose Close is also checked.
      exclude-functions: ["(*os.File).Close"]
formatters:
  enable: [gofmt]
