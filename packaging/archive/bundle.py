# SPDX-License-Identifier: GPL-3.0-only
"""Makes the relocatable archive from the build of the preset `archive`.

The programs find their libraries through paths in the files themselves, and Qt its plugins through qt.conf. No variable
is set, so the programs that Toroid starts get the user's own environment.
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
OLDEST_GLIBC = (2, 28)
GLIBC_LIBRARY = re.compile(r"(ld-linux-x86-64|lib(c|m|dl|rt|pthread|resolv|util))\.so\.\d")

# What Qt loads by name, under lib/qt6. The libraries that these are linked against are found from them.
QT_PARTS = [
    "plugins/platforms/libqxcb.so",
    "plugins/platforms/libqwayland.so",
    "plugins/platforms/libqoffscreen.so",
    "plugins/platforminputcontexts/*.so",
    "plugins/platformthemes/libqxdgdesktopportal.so",
    # The plugin for GLX is left out, because it ends the program where the system has no OpenGL driver.
    "plugins/xcbglintegrations/libqxcb-egl-integration.so",
    "plugins/wayland-shell-integration/libxdg-shell.so",
    "plugins/wayland-decoration-client/*.so",
    "plugins/wayland-graphics-integration-client/libqt-plugin-wayland-egl.so",
    "plugins/iconengines/libqsvgicon.so",
    "plugins/imageformats/libqsvg.so",
    "plugins/imageformats/libqjpeg.so",
    *(f"qml/{module}/{files}" for files in ("qmldir", "*.so") for module in (
        "QML", "QtQml", "QtQml/Models", "QtQml/WorkerScript", "QtQuick", "QtQuick/Templates", "QtQuick/Window",
        "QtQuick3D")),
]
QT_CONF = "[Paths]\nPrefix=../lib/toroid\nLibraries=.\nPlugins=plugins\nQmlImports=qml\nTranslations=translations\n"

# Debian's package, and the files that are taken from it.
FONTS = {
    "fonts-inter": r"Inter-(Regular|Italic|Medium|SemiBold|Bold)\.otf",
    "fonts-dejavu-core": r"DejaVuSans(-Bold)?\.ttf",
    "fonts-dejavu-mono": r"DejaVuSansMono(-Bold)?\.ttf",
}
# The packages of conda-forge whose code is linked into the programs.
STATIC_PACKAGES = {"cpp-expected", "expat", "fmt", "libabseil-static", "libgcc", "libstdcxx", "nlohmann_json",
                   "yaml-cpp-static", "zlib", "zstd-static"}


def output_of(*command: str | Path) -> str:
    return subprocess.check_output(command, text=True, env={**os.environ, "LC_ALL": "C"})


def copy(source: Path, target: Path) -> Path:
    target.parent.mkdir(parents=True, exist_ok=True)
    return Path(shutil.copyfile(source, target))


def libraries_of(binary: Path) -> list[str]:
    names = output_of("patchelf", "--print-needed", binary).split()
    return [name for name in names if not GLIBC_LIBRARY.fullmatch(name)]


def check_glibc(binary: Path) -> None:
    versions = re.findall(r"Name: GLIBC_(\d+)\.(\d+)", output_of("readelf", "--version-info", binary))
    newest = max(((int(major), int(minor)) for major, minor in versions), default=OLDEST_GLIBC)
    if newest > OLDEST_GLIBC:
        raise SystemExit(f"{binary.name} needs glibc {newest[0]}.{newest[1]}")


@dataclass(frozen=True)
class CondaPackage:
    name: str
    version: str
    licence: str
    files: list[str]
    unpacked: Path

    @staticmethod
    def all_in(environment: Path) -> dict[str, "CondaPackage"]:
        records = [json.loads(file.read_text()) for file in environment.glob("conda-meta/*.json")]
        return {record["name"]: CondaPackage(record["name"], f"{record['version']}-{record['build']}",
                                             record["license"], record["files"], Path(record["extracted_package_dir"]))
                for record in records}

    def licence_texts(self) -> dict[Path, Path]:
        folders = self.unpacked / "info/licenses", self.unpacked / "share/licenses"
        return {file.relative_to(folder): file for folder in folders for file in folder.rglob("*") if file.is_file()}


class Bundle:
    def __init__(self, root: Path, tools: Path) -> None:
        self.root = root
        self.tools = tools
        self.libraries = root / "lib/toroid"
        self.licences = root / "share/doc/toroid/licences"
        self.runtime = tools / "runtime"
        self.taken: set[str] = set()

    def take(self, source: Path, name: str | Path) -> Path:
        """Copies a file of the run-time folder, and notes it for its licence."""
        self.taken.add(str(source.resolve().relative_to(self.runtime)))
        return copy(source, self.libraries / name)

    def link_to_libraries(self, binary: Path) -> None:
        """Adds all that the file needs. An RPATH, unlike a RUNPATH, wins over the user's LD_LIBRARY_PATH."""
        check_glibc(binary)
        path = f"$ORIGIN/{os.path.relpath(self.libraries, binary.parent)}"
        output_of("patchelf", "--force-rpath", "--set-rpath", path, binary)
        for name in libraries_of(binary):
            if not (self.libraries / name).exists():
                library = self.take(self.runtime / "lib" / name, name)
                output_of("strip", "--strip-debug", library)
                self.link_to_libraries(library)

    def add_programs(self) -> None:
        for alone in self.root / "bin/toroidctl", self.libraries / "libpermapi.so":
            check_glibc(alone)
            if needed := libraries_of(alone):
                raise SystemExit(f"{alone.name} must need only glibc, but needs {', '.join(needed)}")
            output_of("patchelf", "--remove-rpath", alone)
        self.link_to_libraries(self.root / "bin/toroid")

    def add_qt(self) -> None:
        qt = self.runtime / "lib/qt6"
        for source in (file for pattern in QT_PARTS for file in qt.glob(pattern)):
            part = self.take(source, source.relative_to(qt))
            if part.suffix == ".so":
                self.link_to_libraries(part)
        for catalogue in (HERE.parents[1] / "translations").glob("toroid_*.ts"):
            name = catalogue.with_suffix(".qm").name.replace("toroid", "qtbase")
            self.take(self.runtime / "share/qt6/translations" / name, f"translations/{name}")
        (self.root / "bin/qt.conf").write_text(QT_CONF)

    def add_fonts(self) -> None:
        copy(HERE / "fonts.conf", self.libraries / "fonts/fonts.conf")
        installed = list(Path("/usr/share/fonts").rglob("*"))
        for package, pattern in FONTS.items():
            fonts = [file for file in installed if re.fullmatch(pattern, file.name)]
            if not fonts:
                raise SystemExit(f"the fonts of {package} are not installed")
            for font in fonts:
                copy(font, self.libraries / "fonts" / font.name)
        for package in FONTS:
            # Debian 12 has DejaVu Sans Mono in the core package.
            if (licence := Path("/usr/share/doc", package, "copyright")).exists():
                copy(licence, self.licences / package / "copyright")

    def add_licences(self) -> None:
        runtime, engine = CondaPackage.all_in(self.runtime), CondaPackage.all_in(self.tools / "engine")
        used = [package for package in runtime.values() if self.taken.intersection(package.files)]
        used += [engine[name] for name in STATIC_PACKAGES]
        index = {f"{package.name} {package.version} (conda-forge): {package.licence}" for package in used}
        for package in used:
            # conda-forge keeps FreeType's licence in another package than the library.
            texts = (runtime["freetype"] if package.name == "libfreetype6" else package).licence_texts()
            if not texts:
                raise SystemExit(f"{package.name} comes without its licence")
            for path, text in texts.items():
                copy(text, self.licences / package.name / path)
        for source in self.tools.glob("sources/*/debian"):
            name, version = (source / "changelog").read_text().split()[:2]
            index.add(f"{name} {version.strip('()')} (source package): see {name}/copyright")
            copy(source / "copyright", self.licences / name / "copyright")
        heading = "The libraries in this archive. Their sources are available where the brackets say.\n\n"
        (self.licences / "INDEX").write_text(heading + "".join(f"{line}\n" for line in sorted(index)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("tools", type=Path, help="the folder that make-toolchain has filled")
    parser.add_argument("output", type=Path, help="the folder for the archive")
    arguments = parser.parse_args()

    version = output_of(arguments.build / "bin/toroidctl", "--version").split()[-1]
    name = f"toroid-{version}-{os.uname().machine}"
    with tempfile.TemporaryDirectory(dir=arguments.output) as stage:
        output_of("env", f"DESTDIR={stage}", "cmake", "--install", arguments.build, "--prefix", "/usr", "--strip")
        bundle = Bundle(Path(stage, "usr").rename(Path(stage, name)), arguments.tools.resolve())
        bundle.add_programs()
        bundle.add_qt()
        bundle.add_fonts()
        bundle.add_licences()
        archive = arguments.output / f"{name}.tar.gz"
        output_of("tar", "--create", "--gzip", "--file", archive, "--sort=name", "--owner=0", "--group=0",
                  "--mode=u+w,go=rX", "--directory", stage, name)
    print(f"Made {archive}")


if __name__ == "__main__":
    main()
