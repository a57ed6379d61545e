local function with_widths(table, widths)
  for i, column in ipairs(table.colspecs) do
    table.colspecs[i] = { column[1], widths[i] }
  end
  return table
end

-- A table is as wide as its content, however long its lines were in Markdown.
function Table(table)
  return with_widths(table, {})
end

-- The checks are the program's own lines, full of Unicode mathematics that the text font lacks.
function Div(div)
  if div.classes:includes("verificacoes") then
    div.content[1] = with_widths(div.content[1], { 0.12, 0.59, 0.15, 0.13 })
    div.content:insert(1, pandoc.RawBlock("latex", "\\begingroup\\verificacoes"))
    div.content:insert(pandoc.RawBlock("latex", "\\endgroup"))
    return div
  end
end

local function is_display(block)
  local first = block.t == "Para" and block.content[1]
  return first and #block.content == 1 and first.t == "Math" and first.mathtype == "DisplayMath"
end

-- A formula joins the sentence that announces it, so that no gap or page break comes between.
function Blocks(blocks)
  for i = #blocks, 2, -1 do
    if is_display(blocks[i]) and blocks[i - 1].t == "Para" then
      blocks[i - 1].content:extend(blocks:remove(i).content)
    end
  end
  return blocks
end

-- MathJax has no \qedhere.
function Math(math)
  if not quarto.doc.is_format("pdf") then
    math.text = math.text:gsub("\\qedhere", "")
    return math
  end
end
