from dayclose.cli import main

raise SystemExit(main())
