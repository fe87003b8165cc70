"""Uses Spindrift as other projects do. CMakeLists.txt runs each test_ function on its own."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

import screen

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["SPINDRIFT_BUILD"])
LIBDIR = os.environ["SPINDRIFT_LIBDIR"]
CMAKE = Path(os.environ["CMAKE"])
OF_THE_PROGRAM = ["CLI11", "glfw3", "GTest", "nlohmann_json", "OpenGL", "PkgConfig", "ZLIB"]


def skip(why: str) -> None:
    print(f"Skipped: {why}")
    sys.exit(77)


def needs(*tools: str) -> None:
    for tool in tools:
        if shutil.which(tool) is None:
            skip(f"needs {tool}")


def run(*command: object, status: int = 0, **variables: object) -> str:
    words = [str(word) for word in command]
    environment = {**os.environ, **{name: str(value) for name, value in variables.items()}}
    done = subprocess.run(
        words, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )
    assert done.returncode == status, f"{shlex.join(words)} gave {done.returncode}:\n{done.stdout}"
    return done.stdout


def install(build: Path = BUILD) -> Path:
    """The prefix is moved afterwards, as an archive's is."""
    run(CMAKE, "--install", build, "--prefix", Path("first").resolve())
    return Path("first").rename("moved prefix").resolve()


def build(project: Path, folder: str, *options: str) -> Path:
    run(CMAKE, "-S", project, "-B", folder, *options)
    jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL", os.cpu_count())
    run(CMAKE, "--build", folder, "--parallel", jobs)
    return Path(folder).resolve()


def without(packages: list[str]) -> list[str]:
    return [f"-DCMAKE_DISABLE_FIND_PACKAGE_{package}=ON" for package in packages]


def example(language: str, file: str) -> Path:
    """Saves the example of docs/c.md, which checks its own result."""
    page = (SOURCE / "docs/c.md").read_text()
    Path(file).write_text(re.search(f"```{language}\n(.*?)```", page, re.DOTALL)[1])
    return Path(file).resolve()


def needed_by(file: Path) -> str:
    return " ".join(re.findall(r"NEEDED.*\[(.*)\]", run("readelf", "--dynamic", file)))


def symbols(*arguments: object) -> set[str]:
    return set(run("nm", "--format=just-symbols", "--demangle", *arguments).splitlines())


def watch_examples(folder: Path) -> None:
    built = [name for name in screen.CHECKS if (folder / name).exists()]
    for name in built:
        screen.watch(folder / name)
    if built == ["ocean-host", "bloom-host", "worker-host"]:
        skip("the host in C needs SDL2; the others passed")
    assert built == list(screen.CHECKS)


def test_the_program_runs_from_an_archive_that_has_all_that_is_installed() -> None:
    prefix = install()
    run(CMAKE.with_name("cpack"), "--config", BUILD / "CPackConfig.cmake", "-B", Path.cwd())
    (archive,) = Path().glob("spindrift-*.tar.gz")
    with tarfile.open(archive) as packed:
        names = {Path(*Path(name).parts[1:]) for name in packed.getnames()}
    run(CMAKE, "-E", "tar", "xf", archive)
    files = [file for file in prefix.rglob("*") if file.is_file()]
    assert {file.relative_to(prefix) for file in files} <= names
    for file in files:
        if file.suffix in (".cmake", ".pc"):
            assert str(SOURCE) not in file.read_text() and str(BUILD) not in file.read_text(), file

    program = Path(archive.name.removesuffix(".tar.gz"), "bin/spindrift").resolve()
    assert str(BUILD) not in run("readelf", "--dynamic", program)
    flags = "--headless --frames 1 --size 64x48 --preset storm --resolution 16 --no-overlay"
    run(program, "ocean", *flags.split(), "--screenshot", "sea.npy")
    assert len(set(Path("sea.npy").read_bytes()[-64 * 48 * 4 :])) > 20


def test_the_examples_build_outside_the_tree_and_draw() -> None:
    needs("Xvfb", "xdotool")
    assert len((SOURCE / "demos/embed/ocean.cpp").read_text().splitlines()) < 80
    project = shutil.copytree(SOURCE / "demos/embed", Path("project"))
    watch_examples(build(project, "hosts", f"-DCMAKE_PREFIX_PATH={install()}"))


def test_a_host_needs_none_of_the_programs_packages_and_can_ship_kernels() -> None:
    has_cuda = os.environ["SPINDRIFT_HAS_CUDA"] == "ON"
    prefix = install()
    options = [f"-DCMAKE_PREFIX_PATH={prefix}", f"-DARCHITECTURES={86 if has_cuda else ''}"]
    hosts = build(SOURCE / "tests/embed/host", "hosts", *options, *without(OF_THE_PROGRAM))
    run(hosts / "fft-host")
    tool = prefix / "bin/spindrift-precompile"
    assert "'86x' is not" in run(tool, "kernels", "86x", status=2)
    if has_cuda:
        kernels = [file.read_bytes() for file in hosts.glob("spindrift-kernels/sm_86-cuda*/*")]
        assert len(kernels) > 20 and all(b"\n\x7fELF" in kernel for kernel in kernels)
    else:
        assert "no CUDA back end" in run(tool, "kernels", "86", status=1)


def test_a_host_compiles_the_overlay_against_its_own_imgui() -> None:
    options = [f"-DCMAKE_PREFIX_PATH={install()}", "-DPARTS=io"]
    run(build(SOURCE / "tests/embed/host", "hosts", *options) / "panels-host")


def test_a_c_project_needs_no_other_package_for_the_shared_library() -> None:
    example("c", "host.c")
    Path("CMakeLists.txt").write_text(
        """cmake_minimum_required(VERSION 3.25)
        project(Host C)
        find_package(Spindrift REQUIRED ${ASKED})
        add_executable(host host.c)
        target_link_libraries(host PRIVATE spindrift::${LINKED})"""
    )
    prefix = f"-DCMAKE_PREFIX_PATH={install()}"
    alone = ["-DASKED=shared", "-DLINKED=shared", *without(["fmt", "hwy", "TBB", "tomlplusplus"])]
    run(build(Path(), "shared", prefix, *alone) / "host")
    run(build(Path(), "either", prefix, "-DLINKED=engine") / "host")
    assert "no component sky" in run(CMAKE, "-B", "none", ".", prefix, "-DASKED=sky", status=1)


def test_pkg_config_serves_c_and_cpp() -> None:
    libraries = install() / LIBDIR
    for package, compiler, standard, source in (
        ("spindrift", "CC", "c99", example("c", "host.c")),
        ("spindrift-engine", "CC", "c99", Path("host.c")),
        ("spindrift-fft", "CXX", "c++20", SOURCE / "tests/embed/host/fft.cpp"),
    ):
        folder = libraries / "pkgconfig"
        flags = run("pkg-config", "--cflags", "--libs", package, PKG_CONFIG_PATH=folder)
        run(os.environ[compiler], f"-std={standard}", source, "-o", "host", *shlex.split(flags))
        run("./host", LD_LIBRARY_PATH=libraries)


def test_python_calls_the_shared_library() -> None:
    run(sys.executable, example("python", "host.py"), LD_LIBRARY_PATH=install() / LIBDIR)


def test_only_the_api_is_exported() -> None:
    prefix = install()
    library = prefix / LIBDIR / "libspindrift.so"
    exported = symbols("--dynamic", "--defined-only", library)
    names = {name.split("(")[0] for name in exported}
    header = re.sub("//.*", "", (prefix / "include/spindrift.h").read_text())
    in_c = set(re.findall(r"\b(spindrift_\w+)\(", header))
    assert {name for name in names if name.startswith("spindrift_")} == in_c
    assert {"spindrift::Ocean::update", "typeinfo for spindrift::Error"} <= names

    public = r"(typeinfo (name )?for )?spindrift::(detail::)?((?!Parts)[A-Z]\w+::)*(?!\w+_files)[^:]+"
    others = [name for name in names - in_c if not re.fullmatch(public, name.split("[")[0])]
    assert not others, others
    assert not re.search("glfw|imgui|ImageIO|gtest|fftw|cuda|nvrtc|GL", needed_by(library))

    # The program, but for its lessons, uses most of the API and nothing else.
    objects = [file for file in (BUILD / "demos").rglob("*.o") if "learn" not in file.parts]
    archives = [BUILD / layer / f"libspindrift_{layer}.a" for layer in ("fft", "engine")]
    ours = symbols("--defined-only", *archives)
    used = {name for name in symbols("--undefined-only", *objects) & ours if "spindrift" in name}
    assert len(used) > 50 and used <= exported, used - exported


def test_fetch_content_builds_a_shared_library_with_no_toolkit() -> None:
    needs("git", "Xvfb", "xdotool")
    # A repository of the working tree, so that what is tested need not have been committed.
    origin = Path("origin").resolve()
    for folder in ("assets", "cmake", "demos", "engine", "fft", "shaders"):
        shutil.copytree(SOURCE / folder, origin / folder)
    for file in ("CMakeLists.txt", "LICENSE"):
        shutil.copy(SOURCE / file, origin)
    git = ["git", "-C", origin, "-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    for command in ("init -b main", "add .", "commit -m Test"):
        run(*git, *command.split(), GIT_CONFIG_GLOBAL=os.devnull)

    options = ["-DBUILD_SHARED_LIBS=ON", "-DSPINDRIFT_INSTALL=ON", f"-DCUDAToolkit_ROOT={origin}"]
    hosts = build(SOURCE / "tests/embed/fetch", "hosts", f"-DURL={origin.as_uri()}", *options)
    assert "libspindrift.so" in needed_by(hosts / "fft-host")
    run(hosts / "fft-host")

    prefix = install(hosts)
    assert not list(prefix.rglob("*.a"))
    assert "no CUDA back end" in run(prefix / "bin/spindrift-precompile", "k", "86", status=1)
    run(build(SOURCE / "tests/embed/host", "user", f"-DCMAKE_PREFIX_PATH={prefix}") / "fft-host")
    watch_examples(hosts)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(prefix="spindrift-package-") as scratch:
        os.chdir(scratch)
        os.environ["CCACHE_BASEDIR"] = scratch  # So that a compiler cache, if any, serves each run.
        globals()[sys.argv[1]]()
