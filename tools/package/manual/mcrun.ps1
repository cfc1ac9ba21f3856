# Completion of mcrun for PowerShell. Where this offers nothing, PowerShell offers files.

Register-ArgumentCompleter -Native -CommandName mcrun, mcrun.exe -ScriptBlock {
    param($current, $line, $cursor)

    $rows = @(
        # ROWS
    ) | ForEach-Object {
        $command, $word, $takes, $meaning = $_ -split ':', 4
        [pscustomobject]@{ Command = $command; Word = $word; Takes = $takes; Meaning = $meaning }
    }
    $command, $isFirst, $takes = 'run', $true, '-'
    $before = $line.CommandElements | Select-Object -Skip 1 |
        Where-Object { $_.Extent.EndOffset -lt $cursor } | ForEach-Object { $_.Extent.Text }

    foreach ($word in $before) {
        $row = $rows | Where-Object { $_.Command -eq $command -and $_.Word -ceq $word }
        if ($takes -ne '-') {
            $takes = '-'
        } elseif ($word.StartsWith('-')) {
            if ($row) { $takes = $row.Takes }
        } elseif ($isFirst -and $row -and $command -eq 'run') {
            $command = $word
        } else {
            $isFirst = $false
        }
    }

    $offered = if ($takes -eq '-') {
        $rows | Where-Object { $_.Command -eq $command } | Where-Object {
            if ($_.Word.StartsWith('-')) { $current.StartsWith('-') } else { $isFirst }
        }
    } else {
        $words = @($takes -split ' ' | Where-Object { -not $_.StartsWith('<') })
        if ($takes.Contains('<instance>')) {
            $words += 'sandbox', 'sandbox-network'
            $words += Get-Item instances/*.json -ErrorAction Ignore | ForEach-Object BaseName
        }
        $words | Where-Object { $_ } | ForEach-Object { [pscustomobject]@{ Word = $_; Meaning = '' } }
    }
    $offered | Where-Object { $_.Word.StartsWith($current) } | ForEach-Object {
        $tip = if ($_.Meaning) { $_.Meaning } else { $_.Word }
        [System.Management.Automation.CompletionResult]::new($_.Word, $_.Word, 'ParameterValue', $tip)
    }
}
