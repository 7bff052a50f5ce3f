NO_BROWSER = "Chromium is not installed"
