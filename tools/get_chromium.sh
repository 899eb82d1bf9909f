#!/bin/sh
# Makes sure that the page tests have a Chromium: the system's, Debian's if we may install it, or Playwright's.
for name in chromium chromium-browser google-chrome; do
    command -v "$name" >/dev/null && exit 0
done
if [ "$(id -u)" = 0 ] && [ -f /etc/debian_version ]; then
    apt-get update -qq && apt-get install -y -qq --no-install-recommends chromium >/dev/null && exit 0
fi
exec "$1/playwright" install --only-shell chromium
