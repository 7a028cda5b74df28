"""The zip that a board house takes."""

import re
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import pcbnew

_LAYERS = ("F_Cu", "B_Cu", "F_Mask", "B_Mask", "F_SilkS", "B_SilkS", "Edge_Cuts")
_DATED = re.compile(r"^.*(CreationDate|Created by KiCad|DRILL file).*\n", re.MULTILINE)


def write(board: Any, path: Path) -> None:
    with TemporaryDirectory() as scratch, ZipFile(path, "w") as archive:
        _plot(board, scratch)
        _drill(board, scratch)
        for file in sorted(Path(scratch).iterdir()):
            archive.writestr(ZipInfo(file.name), _DATED.sub("", file.read_text()), ZIP_DEFLATED)


def _plot(board: Any, folder: str) -> None:
    plotter = pcbnew.PLOT_CONTROLLER(board)
    options = plotter.GetPlotOptions()
    options.SetOutputDirectory(folder)
    options.SetPlotFrameRef(False)
    options.SetUseAuxOrigin(True)
    # The plainest dialect, which every board house's upload page recognises.
    options.SetUseGerberProtelExtensions(True)
    options.SetUseGerberX2format(False)
    options.SetIncludeGerberNetlistInfo(False)
    options.SetDrillMarksType(pcbnew.PCB_PLOT_PARAMS.NO_DRILL_SHAPE)
    for layer in _LAYERS:
        plotter.SetLayer(getattr(pcbnew, layer))
        plotter.OpenPlotfile(layer, pcbnew.PLOT_FORMAT_GERBER, layer)
        plotter.PlotLayer()
    plotter.ClosePlot()


def _drill(board: Any, folder: str) -> None:
    writer = pcbnew.EXCELLON_WRITER(board)
    mirrored = minimal_header = merge_unplated = False
    writer.SetOptions(mirrored, minimal_header, board.GetDesignSettings().GetAuxOrigin(), merge_unplated)
    writer.SetFormat(True)
    writer.SetRouteModeForOvalHoles(True)
    writer.CreateDrillandMapFilesSet(folder, True, False)
