sources: [{name: raw_drill, tables: [{name: sales}]}]
