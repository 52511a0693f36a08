from helpers.launch import main

main()
