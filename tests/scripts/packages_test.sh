# shellcheck shell=bash disable=SC2154 # sandbox.sh sets the variables.

install_packages() { "$project/scripts/install-packages" "$@"; }

test_only_missing_ones_are_named_and_installed_with_sudo() {
  missing_packages libfmt-dev xvfb shellcheck
  expect_status 0 install_packages build test
  expect_exactly err "Installing missing packages: libfmt-dev xvfb"
  expect_exactly out ""
  expect_in calls "sudo --non-interactive env DEBIAN_FRONTEND=noninteractive apt-get"
  expect_in calls "install --yes --no-install-recommends --no-remove libfmt-dev xvfb"
}

test_root_needs_no_sudo() {
  missing_packages cmake
  shim id 'echo 0'
  expect_status 0 install_packages build
  expect_in calls "--no-remove cmake"
  expect_not_in calls sudo
}

test_a_complete_system_is_left_alone() {
  expect_status 0 install_packages build test lint
  expect_exactly err ""
  expect_not_in calls apt-get
}

test_a_refused_sudo_gives_the_command_and_a_way_round() {
  missing_packages cmake
  shim sudo 'exit 1'
  expect_status 1 install_packages build
  expect_in err "apt-get install --no-install-recommends cmake"
  expect_in err SPINDRIFT_INSTALL_PACKAGES=no
  SPINDRIFT_INSTALL_PACKAGES=no expect_status 0 install_packages build
}

test_a_derivative_of_a_recent_ubuntu_is_served() {
  missing_packages cmake
  distribution ID=linuxmint ID_LIKE=ubuntu VERSION_CODENAME=wilma UBUNTU_CODENAME=noble
  expect_status 0 install_packages build
  expect_in calls "--no-remove cmake"
}

test_other_and_old_distributions_get_a_list() {
  missing_packages cmake
  for release in ID=fedora "ID=debian VERSION_CODENAME=bullseye" \
    "ID=linuxmint ID_LIKE=ubuntu VERSION_CODENAME=vera UBUNTU_CODENAME=jammy"; do
    distribution "$release"
    expect_status 0 install_packages build
    expect_in err libglfw3-dev
    expect_not_in calls apt-get
  done
}
