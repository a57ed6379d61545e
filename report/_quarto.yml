project:
  type: default
  output-dir: _build
  execute-dir: project
  render: [relatorio.qmd, complemento.qmd]

author: Projeto lousa
lang: pt-BR
language:
  environment-proof-title: Demonstração
  environment-remark-title: Observação
  toc-title-document: Sumário
toc: true
toc-depth: 2
jupyter: python3
filters: [layout.lua]
execute:
  echo: false
  # Neither `freeze` nor `cache`: they do not notice a change in the library.
  daemon: false

format:
  pdf:
    pdf-engine: lualatex
    documentclass: scrartcl
    papersize: a4
    fontsize: 10.5pt
    geometry: [margin=2.4cm, bottom=2.8cm]
    monofont: DejaVu Sans Mono
    monofontoptions: [Scale=0.7]
    colorlinks: true
    linkcolor: azul
    toccolor: azul
    fig-pos: H  # A floating figure beside a long table overflows the page.
    highlight-style: tango
    latex-clean: false
    include-in-header: preambulo.tex
  html:
    embed-resources: true
    fig-format: svg
