# OpenSSH itself judges the SSH keys that the sdk makes.
unit all-tests: tool-openssh
