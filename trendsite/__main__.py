from trendsite.cli import main

main()
