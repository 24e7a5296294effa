"""The LibreOffice extension. `oxt` builds it and `install` installs it. The rest runs in LibreOffice's own Python."""
