# OpenSSH itself judges the SSH keys that the sdk makes.
test-tools: tool-openssh
