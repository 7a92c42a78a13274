"""The kernel as machine code: compiled by Numba once, and from then on loaded by llvmlite alone.

Numba's own cache would cost every run the import of Numba and NumPy, six times this load.
"""

import ctypes
import hashlib
import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from importlib.resources import files
from threading import Lock
from typing import Any

from platformdirs import user_cache_path

from satpuzzle.errors import InternalFault, PuzzleError, Unavailable
from satpuzzle.files import write_whole
from satpuzzle.watch import Watch

Kernel = Callable[[int, int], int]

SYMBOL = "satpuzzle_search"
_SIGNATURE = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_void_p, ctypes.c_int64)
_SOURCES = ("kernel", "layout", "native")
_DIGEST_BYTES = hashlib.sha256().digest_size

_loading = Lock()
_loaded: list[tuple[Kernel, object]] = []  # the kernel, and the engine that owns its code
_failures: list[str] = []  # so that each puzzle of a batch does not try again


def kernel(watch: Watch) -> Kernel:
    """`kernel.run`, which releases the GIL."""
    with _loading:
        if _failures:
            raise Unavailable(_failures[0])
        try:
            return _loaded[0][0] if _loaded else _load(watch)
        except (ImportError, OSError, RuntimeError) as error:
            _failures.append(f"the search engine cannot be compiled or loaded here: {error}")
            raise Unavailable(_failures[0]) from None


def _load(watch: Watch) -> Kernel:
    import llvmlite.binding as llvm

    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), _this_machine())
    engine.add_object_file(llvm.ObjectFileRef.from_data(_machine_code(watch)))
    engine.finalize_object()
    _loaded.append((_SIGNATURE(engine.get_function_address(SYMBOL)), engine))
    return _loaded[0][0]


def _machine_code(watch: Watch) -> bytes:
    path = user_cache_path("satpuzzle") / f"search-{_fingerprint()}.bin"
    with suppress(OSError):
        stored = path.read_bytes()
        digest, code = stored[:_DIGEST_BYTES], stored[_DIGEST_BYTES:]
        if hashlib.sha256(code).digest() == digest:
            return code
    from satpuzzle.worker import Worker

    watch.log("compiling the search engine; later runs reuse it")
    with Worker(Compiler) as worker:  # a process, so that a time limit or Ctrl-C can end it
        (code,) = worker.stream(watch, "machine_code")
    with suppress(OSError, PuzzleError):  # with nowhere to keep it, each run compiles
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, [hashlib.sha256(code).digest(), code])
    return bytes(code)


class Compiler:
    def machine_code(self) -> Iterator[bytes]:
        for name in [name for name in os.environ if name.startswith("NUMBA_")]:
            del os.environ[name]  # settings for the user's own code, which would break this
        os.environ.update(NUMBA_DISABLE_JIT="0", NUMBA_OPT="3")  # over any .numba_config.yaml
        import llvmlite.binding as llvm
        from numba import cfunc, types

        from satpuzzle.engines.search.kernel import run

        signature = types.int64(types.CPointer(types.CPointer(types.int64)), types.int64)
        compiled = cfunc(signature, error_model="numpy", forceinline=True)(run)
        module = llvm.parse_assembly(compiled.inspect_llvm())
        module.get_function(compiled.native_name).name = SYMBOL
        for function in module.functions:
            if function.is_declaration and not function.name.startswith("llvm."):
                raise InternalFault(f"the compiled search depends on {function.name}")
        yield _this_machine().emit_object(module)


def _this_machine() -> Any:
    import llvmlite.binding as llvm

    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    return llvm.Target.from_triple(llvm.get_process_triple()).create_target_machine(
        cpu=llvm.get_host_cpu_name(), features=_features(), opt=3, jit=True
    )


def _features() -> str:
    import llvmlite.binding as llvm

    try:
        return str(llvm.get_host_cpu_features().flatten())
    except RuntimeError:  # not every platform can list them
        return ""


def _fingerprint() -> str:
    import llvmlite.binding as llvm

    sources = [(files(__package__) / f"{name}.py").read_bytes() for name in _SOURCES]
    machine = [llvm.llvm_version_info, llvm.get_process_triple(), llvm.get_host_cpu_name()]
    return hashlib.sha256(repr([sources, machine, _features()]).encode()).hexdigest()[:24]
