# Reads the output of one make target, with its exit status in `status`, and prints `PASSED FAILED`.

/^  [0-9]+ passing \(/ { passed += $1 }
/^  [0-9]+ (failing|pending)$/ { failed += $1 }
/^([a-z]+: )?[0-9]+ passed, [0-9]+ failed(, [0-9]+ skipped)?$/ {
  sub(/^[a-z]+: /, "")
  passed += $1
  failed += $3 + $5
}
/^make.*\*\*\* \[.*: (check-[a-z]+|lint(-[a-z]+)?|typecheck)\] Error/ { failed++ }

END {
  # A crash, or a run that found nothing to test, is a failure too.
  if (!failed && (status || !passed)) failed = 1
  print passed + 0, failed + 0
}
