# shellcheck shell=bash disable=SC2154 # sandbox.sh sets the variables.

lint() { "$project/scripts/lint" "$@"; }

# A checkout with a source, a shader and a generated source, and linters that find nothing.
mock_checkout() {
  needs git
  git init -q "$project"
  mkdir "$project/build"
  echo /build/ >"$project/.gitignore"
  touch "$project"/{sea.cpp,sea.frag,build/generated.cpp}
  printf '"file": "%s"\n' "$project"/{sea.cpp,build/generated.cpp} \
    >"$project/build/compile_commands.json"
  shim clang-format-19
  shim clang-tidy-19
  shim shellcheck
}

test_our_files_are_checked_and_generated_ones_are_not() {
  mock_checkout
  expect_status 0 lint
  expect_in calls "--Werror sea.cpp sea.frag"
  expect_in calls "-p $project/build --extra-arg=-Wno-error sea.cpp"
  expect_in calls "shellcheck --external-sources run scripts/"
  expect_not_in calls generated.cpp
}

test_files_and_build_folder_can_be_chosen() {
  mock_checkout
  mv "$project/build" elsewhere
  expect_status 0 lint -p elsewhere "my project/sea.cpp"
  expect_in calls "-p $sandbox/elsewhere --extra-arg=-Wno-error sea.cpp"
  expect_not_in calls sea.frag
}

test_a_finding_from_any_linter_fails() {
  mock_checkout
  for linter in clang-format-19 clang-tidy-19 shellcheck; do
    shim $linter 'echo a finding; exit 1'
    expect_status 1 lint
    expect_in out "a finding"
    expect_exactly err "Findings from: ${linter%-19}"
    shim $linter
  done
}
