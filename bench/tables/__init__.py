"""Every table of measured figures in the manual."""

from bench.tables import (
    advice,
    board,
    cores,
    cp_sat,
    easy_path,
    explanations,
    fair_hints,
    freecell,
    generation,
    growth,
    review,
    service,
    short_lines,
    solving,
    table_games,
    win_rates,
)

TABLES = {
    table.name: table
    for module in (
        *(solving, freecell, easy_path, cores, cp_sat, board, short_lines, advice, fair_hints),
        *(review, explanations, generation, table_games, service, growth, win_rates),
    )
    for table in module.TABLES
}
