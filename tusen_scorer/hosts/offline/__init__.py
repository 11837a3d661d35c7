"""The offline app: `site` and `bundle` build it on a computer, `boot` and `in_browser` run on the phone."""
